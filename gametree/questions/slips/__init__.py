"""Mistakes that can be run, to see which of them gives a wrong answer."""
