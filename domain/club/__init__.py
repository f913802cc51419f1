"""The host, its clubs, their members and their tokens."""
