"""Read: from typed text to the kernel's trees."""
