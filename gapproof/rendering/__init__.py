"""Render: trees as LaTeX, and verdicts as words."""
