"""The bank's side of the kas."""
