"""The losses. surrogates: the logistic loss, the hinge and the smooth hinge, for classification.

For convex games, convex has Linear and Quadratic, absolute has Absolute, and custom has Convex.
"""
