"""Lesson 7: the leaves that matter."""
