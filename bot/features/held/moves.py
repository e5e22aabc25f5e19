"""Several moves, as the frames of an animation."""

from dataclasses import dataclass
from typing import Literal

MAX_FRAMES = 200


@dataclass(frozen=True)
class Moves:
    """Each frame is a position and a move, as that game's `packing.pack` writes them."""

    game: Literal["backgammon", "checkers"]
    frames: list[str]

    @property
    def can_be_played_through(self) -> bool:
        """One move is no animation, and a worker holds all the frames at once."""
        return 2 <= len(self.frames) <= MAX_FRAMES
