"""All that a verdict depends on. It imports nothing else of gapproof, and no SymPy.

Here every formula has a value. Outside its domain, a logarithm or a power has some value that
nothing specifies, and each law holds whatever that value is. Whether a formula stays inside its
domain is a statement like any other: see `domains`.
"""
