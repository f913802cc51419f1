"""What can happen in a season, by subject."""
