"""What people read of a wiezen season."""
