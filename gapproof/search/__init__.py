"""Search: find the laws and instances from which the kernel can deduce a claim."""
