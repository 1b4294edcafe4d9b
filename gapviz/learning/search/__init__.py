"""Searches for a worst game or a largest rate. What they find is never a proof."""
