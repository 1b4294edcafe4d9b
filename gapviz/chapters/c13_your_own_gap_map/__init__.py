"""Chapter 13: your own gap map."""
