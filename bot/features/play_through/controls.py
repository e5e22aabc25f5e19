"""The control on an animation. The Play through button is among those of `held`."""

from dataclasses import dataclass

from bot.core.controls import Control


@dataclass(frozen=True)
class ShareAnimation(Control):
    """Posts the animation in the channel. `key` is as in `PlayThrough`."""

    NAME = "through.share"
    key: str
