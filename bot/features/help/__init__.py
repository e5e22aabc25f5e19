"""`/help`, and the examples that follow a mistake."""
