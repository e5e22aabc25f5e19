"""`/analyze`, and the engine that the other backgammon features share."""
