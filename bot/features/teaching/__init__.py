"""`/class`, for teachers."""
