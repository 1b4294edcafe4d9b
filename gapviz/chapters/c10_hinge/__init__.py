"""Chapter 10: Gaptron with the hinge."""
