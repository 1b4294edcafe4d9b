"""Judge a proof that is handed in: it is checked again, and each line must be one move."""
