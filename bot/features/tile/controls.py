"""The controls on a tile or a layout. `packed` is that layout, from `packing.pack`."""

from dataclasses import dataclass

from bot.core.controls import Control
from bot.core.styles import Style


@dataclass(frozen=True)
class ShowTiles(Control):
    """Picture, Text or Rotate: another view of the tiles, for the presser."""

    NAME = "tile"
    style: Style
    packed: str


@dataclass(frozen=True)
class ShareTiles(Control):
    """Posts the tiles in the channel."""

    NAME = "tile.share"
    style: Style
    packed: str
