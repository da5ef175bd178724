"""A graph that clew did not load, as a source."""
