"""Lesson 12: counting games, and solving Ghost and Connect Four."""
