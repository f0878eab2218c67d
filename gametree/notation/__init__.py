"""Text and files to a tree, and back."""
