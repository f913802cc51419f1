"""Stored rows to a file and back, byte for byte."""
