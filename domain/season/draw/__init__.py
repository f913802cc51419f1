"""Who plays a round, and at which table."""
