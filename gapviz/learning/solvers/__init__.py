"""The best fixed choice in hindsight, where no formula gives it."""
