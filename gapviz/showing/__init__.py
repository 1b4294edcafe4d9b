"""Pictures: one style, one live mechanism, one file per family."""
