"""The review of one game of checkers: material lost by force, and shots missed."""
