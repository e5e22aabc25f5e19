"""A class's roster, and which member each of its rows is."""
