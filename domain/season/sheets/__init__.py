"""Writing on a boompje's sheet."""
