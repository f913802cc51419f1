"""Taking over members and results from a file: what is new, what is there already, and what cannot be right."""
