"""The parts of every widget, and the widgets that work on any tree or game."""
