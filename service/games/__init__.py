"""Kratzen and Boston. `play` serves any game; the modules named after one add what is its own."""
