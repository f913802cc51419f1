"""A boompje's sheet."""
