"""An exam as a quiz for a course system."""
