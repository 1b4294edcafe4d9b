"""Claims and chains of steps: SymPy states them, Z3 decides them."""
