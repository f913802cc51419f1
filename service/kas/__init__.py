"""Commands and queries of the club's money."""
