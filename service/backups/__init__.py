"""Keeping the data safe: the whole database, the automatic backups, and a club's own file."""
