"""Uploading the club's own spreadsheets."""
