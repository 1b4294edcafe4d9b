"""Chapter 6: faster rates."""
