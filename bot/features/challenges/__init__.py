"""`/challenge`, for students, and the marks and dates of a class."""
