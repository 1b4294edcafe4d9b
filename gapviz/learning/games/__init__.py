"""The loops in which a learner meets an adversary, and what they record."""
