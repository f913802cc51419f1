"""What people read of a club itself."""
