"""A folder for each later lesson."""
