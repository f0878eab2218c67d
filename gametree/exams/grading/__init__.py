"""Marking a class: their answers, their marks, and pages about them."""
