"""Commands and queries of the club's bank account."""
