"""Commands and queries of a club itself."""
