"""What `/replay` and its controls do. Every reader steps through a private copy."""
