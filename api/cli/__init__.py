"""The `boompje` command."""
