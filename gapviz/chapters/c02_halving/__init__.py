"""Chapter 2: Halving."""
