"""Lesson 8: evaluators, the clock, quiescence and chess."""
