"""The course as one PDF, for reading on paper."""
