"""The proof checker. Its `kernel` decides; the rest reads, searches and typesets."""
