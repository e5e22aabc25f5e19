"""`/games`: a player's own page."""
