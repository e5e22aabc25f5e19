"""What `/challenge` does."""
