"""The ways to check an answer. Each chapter has its own checks, and its notebook the questions."""
