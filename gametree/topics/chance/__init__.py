"""Lesson 14: games with dice."""
