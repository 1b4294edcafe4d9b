"""Chapter 4: follow the regularized leader."""
