"""What `/analyze` and the controls of an analysis do."""
