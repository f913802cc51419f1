"""Mending a season afterwards, and the disputes that lead to it. It can touch any subject, so it stands above them."""
