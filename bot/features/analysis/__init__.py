"""`/analyze`: the best play, cube action or checkers move."""
