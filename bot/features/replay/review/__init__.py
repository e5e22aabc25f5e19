"""The review of a backgammon match, or of a game of checkers."""

BATCH = 4  # turns a job, and so the longest that a single analysis has to wait
