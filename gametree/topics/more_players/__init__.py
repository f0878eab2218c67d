"""Lesson 15: more players, and games that are not zero-sum."""
