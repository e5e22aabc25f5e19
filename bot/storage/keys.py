"""Keys for the rows that buttons point to."""

import secrets


def new_key() -> str:
    """Random, so that a button from before a restored backup cannot reach somebody else's row."""
    return secrets.token_hex(8)
