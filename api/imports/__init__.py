"""From the bytes of a file, as people really save it, to the rows of an import."""
