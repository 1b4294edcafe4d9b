"""Chapter 8: the surrogate gap."""
