"""The host's pages, and backups."""
