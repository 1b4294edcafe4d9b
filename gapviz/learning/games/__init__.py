"""The loops in which a learner meets an adversary: bits, experts (with bandits), convex, classification.

results has the record of a classification game, and comparison plays many learners and seeds.
The other files serve all the games.
"""
