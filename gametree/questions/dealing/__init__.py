"""From a seed and some options to a question, or to the variants of an exam."""
