"""Chapter 7: surrogate losses."""
