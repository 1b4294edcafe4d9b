"""Read the cells of a notebook, and choose those that must run."""
