"""Lesson 10: position graphs, retrograde analysis and invariants."""
