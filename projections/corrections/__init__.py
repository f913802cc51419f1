"""What was corrected in a season, and what that changed."""
