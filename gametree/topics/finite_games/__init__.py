"""Lesson 11: totally finite games, Supergame and Hypergame."""
