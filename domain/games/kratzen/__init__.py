"""Kratzen, the Swiss Chratze: four tricks a deal, played for a pot."""
