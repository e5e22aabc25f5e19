"""The levels at which the bot plays."""

from typing import Literal

Level = Literal["easy", "medium", "hard"]
