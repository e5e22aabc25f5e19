"""What a replay is made of, whichever game it records."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.core.replies import Button, Reply, Row
from bot.core.styles import Style


@dataclass(frozen=True)
class Recording:
    kind: str
    summary: str
    games: Sequence[tuple[str, str]]
    """Each game's title, and the text from which its kind makes the frames."""


@dataclass(frozen=True)
class Frame:
    label: str
    """For the menu of moves."""
    draw: Callable[[str, Style, tuple[Row, ...]], Reply]
    """Takes the heading, the style and the controls."""
    buttons: Callable[[Style], tuple[Button, ...]]
    """What can be done with this position."""
