"""The search, and what is built on it: the bot's moves, analyses, quizzes and reviews."""
