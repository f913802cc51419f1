"""Boston: thirteen tricks a deal, paid in fiches by a tariff."""
