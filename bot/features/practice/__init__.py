"""`/practice`: a person's own mistakes, and found positions, one after another."""
