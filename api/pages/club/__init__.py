"""A club's home, its members, and their tokens and cards."""
