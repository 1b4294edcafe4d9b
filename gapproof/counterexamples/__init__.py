"""Search for values, or a game, that break a claim. The kernel confirms each."""
