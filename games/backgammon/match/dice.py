"""Dice that anybody can check: every roll follows from one seed, whose hash is shown first."""

import hashlib
import hmac
import secrets


def new_seed() -> str:
    """Make a seed of 32 random hex digits. Whoever knows it knows every roll."""
    return secrets.token_hex(16)


def seed_hash(seed: str) -> str:
    """Return the seed's SHA-256 in hex, which binds the bot to it without giving it away."""
    return hashlib.sha256(seed.encode()).hexdigest()


def roll(seed: str, number: int) -> tuple[int, int]:
    """Return roll `number`, from 1. Players check old matches by this, so it never changes."""
    digest = hmac.digest(seed.encode(), str(number).encode(), "sha256")
    first, second = divmod(int.from_bytes(digest) % 36, 6)
    return first + 1, second + 1
