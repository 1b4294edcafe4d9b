"""The algorithms, as they stand on paper."""
