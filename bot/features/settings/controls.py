"""The control under a person's settings."""

from dataclasses import dataclass

from bot.core.controls import Control


@dataclass(frozen=True)
class ResetSettings(Control):
    """Back to the defaults, which no value of `style` stands for."""

    NAME = "settings.reset"
