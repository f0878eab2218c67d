"""Questions: the types of answer, the kinds, their slips, and dealing them."""
