"""The types of answer. Each reads, writes, scores and draws one; no kind does."""
