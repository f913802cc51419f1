"""What every request goes through, whether it is for the API or for a page."""
