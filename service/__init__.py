"""Commands and queries by subject: who may, load, decide, append."""
