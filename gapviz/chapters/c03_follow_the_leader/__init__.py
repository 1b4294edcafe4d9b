"""Chapter 3: follow the leader."""
