"""Learners, losses, data and the game loops: numbers only."""
