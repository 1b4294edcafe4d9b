"""Chapter 9: Gaptron with the logistic loss."""
