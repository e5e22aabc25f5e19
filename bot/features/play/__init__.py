"""`/play`: games in a channel."""
