"""Lesson 16: Monte Carlo tree search."""
