"""Wiezen at one table: a deal, a penalty, a score sheet."""
