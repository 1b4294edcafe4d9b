"""Search among statements about whole games: sequences, functions, sums and expectations."""
