"""A folder for each later lesson. The core finds them through the catalogue."""
