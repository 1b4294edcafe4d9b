"""One style, live pictures, and the pictures that take anybody's learner, loss or data."""
