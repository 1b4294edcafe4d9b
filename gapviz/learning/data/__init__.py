"""The streams that the chapters use, and the reading of anybody's table."""
