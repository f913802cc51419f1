"""Taking over results from a file: what is new, what is there already, and all that is wrong."""
