"""Finding the headings of a list, and reading its cells."""
