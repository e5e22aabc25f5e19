"""Play through: the `moves` of a command as one looping animation."""
