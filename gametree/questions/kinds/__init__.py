"""The kinds of question on lessons 2 to 6. Each has a line in the catalogue."""
