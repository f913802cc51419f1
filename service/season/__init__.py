"""Commands and queries of a wiezen season."""
