"""What `/play`, `/games` and the controls of a game do."""
