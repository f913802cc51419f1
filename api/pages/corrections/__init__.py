"""Disputes, a sheet's history, and corrections."""
