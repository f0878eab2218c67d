"""Lesson 9: conspiracy numbers, and the searches that use them."""
