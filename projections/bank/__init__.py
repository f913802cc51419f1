"""What people read of the bank's side of the kas."""
