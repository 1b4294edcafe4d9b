"""Chapter 5: online gradient descent."""
