"""Corrections and disputes."""
