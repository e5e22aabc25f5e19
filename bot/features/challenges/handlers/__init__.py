"""What `/challenge` and `/class` do."""
