"""The course as a static site, whose proofs and exercises run in the browser."""
