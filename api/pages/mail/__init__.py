"""Writing to members by e-mail."""
