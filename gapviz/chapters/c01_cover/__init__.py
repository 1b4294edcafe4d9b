"""Chapter 1: a game that you cannot win."""
