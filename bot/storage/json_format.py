"""JSON in a column: named fields, and a number that says which format they have."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.core.errors import RefusalError

Fields = dict[str, Any]


@dataclass(frozen=True)
class JsonFormat:
    """To change what is stored, add an upgrade. Old rows stay as they are, and pass through it."""

    upgrades: tuple[Callable[[Any], Fields], ...] = ()
    """From format 1 to 2, from 2 to 3, and so on."""

    @property
    def number(self) -> int:
        """The format that `write` writes and `read` gives."""
        return len(self.upgrades) + 1

    def write(self, fields: Fields) -> str:
        """The text for the column."""
        return json.dumps({"format": self.number, **fields}, separators=(",", ":"))

    def read(self, text: str) -> Fields:
        """A row with no number has format 1. Raises `RefusalError` for one from a later release."""
        stored = json.loads(text)
        number = stored.pop("format", 1) if isinstance(stored, dict) else 1
        if number > self.number:
            raise RefusalError(
                "A newer release of me stored this, and I cannot read it. Please ask whoever runs "
                "the bot to upgrade it."
            )
        for upgrade in self.upgrades[number - 1 :]:
            stored = upgrade(stored)
        fields: Fields = stored
        return fields
