"""Chapter 11: bandits."""
