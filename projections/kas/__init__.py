"""What people read of the club's money."""
