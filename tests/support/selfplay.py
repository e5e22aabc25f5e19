"""Seeded random backgammon, as a source of positions that real games can reach."""

import random

from games.backgammon import Position, apply_play, legal_plays
from games.backgammon.position import with_dice


def self_play(seed):
    """Endless positions with the dice rolled and White to play."""
    rng = random.Random(seed)
    position = Position()
    while True:
        position = with_dice(position.for_roller(), (rng.randint(1, 6), rng.randint(1, 6)))
        yield position
        position = apply_play(position, rng.choice(legal_plays(position)))
        if position.result:
            position = Position()
