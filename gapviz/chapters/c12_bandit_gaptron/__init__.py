"""Chapter 12: Gaptron with bandit feedback."""
