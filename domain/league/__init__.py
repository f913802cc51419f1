"""A wiezen season: play days, boompjes, standings, the tiebreak and the kas."""
