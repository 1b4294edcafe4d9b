"""Searches, whose findings are never a proof. rate_search has the largest rate of a surrogate.

worst_case has a learner's worst game: game_search is its beam search, and cloning copies learners.
"""
