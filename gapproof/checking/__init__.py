"""Take each line of a proof through the searches to the kernel, and record the verdict."""
