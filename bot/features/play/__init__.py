"""`/play` and `/games`: casual games in a channel."""
