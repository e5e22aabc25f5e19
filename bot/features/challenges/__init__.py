"""`/challenge` for students and `/class` for teachers."""
