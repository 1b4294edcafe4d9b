"""Checks for the exercises. The questions, hints and solutions are in the notebooks."""
