"""What `/club` and its controls do."""
