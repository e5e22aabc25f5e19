"""`/analyze`: the best play or cube action."""
