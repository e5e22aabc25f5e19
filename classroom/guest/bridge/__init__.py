"""Lets tests in one instance use a student's module in another. Only text passes between them."""
