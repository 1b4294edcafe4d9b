"""Chapter 0: the tour."""
