"""Surrogate losses for classification, and the losses of convex games."""
