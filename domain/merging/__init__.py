"""Two numbers that turn out to be one person: in the club, and in its seasons and games."""
