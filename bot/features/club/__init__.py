"""A club's daily position and its standings."""
