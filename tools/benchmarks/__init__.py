"""Timings. They print figures and assert nothing."""
