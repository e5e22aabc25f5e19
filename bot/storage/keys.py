"""Keys for the rows that buttons point to."""

import hashlib
import secrets


def new_key() -> str:
    """Random, so that a button from before a restored backup cannot reach somebody else's row."""
    return secrets.token_hex(8)


def key_for(*parts: str) -> str:
    """The same for the same parts, so that a row which holds them is stored only once."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
