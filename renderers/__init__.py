"""Positions drawn as text, or as the bytes of a picture."""

from games.errors import InputError
from renderers.backgammon import render_position
from renderers.backgammon_text import render_backgammon
from renderers.checkers_text import render_checkerboard
from renderers.tile_text import render_tile

__all__ = [
    "InputError",
    "render_backgammon",
    "render_checkerboard",
    "render_position",
    "render_tile",
]
