"""The searches of lessons 2 to 6, each with its story, and `solve`."""
