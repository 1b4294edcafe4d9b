"""Notebooks without their solutions, and the folders that hold them."""
