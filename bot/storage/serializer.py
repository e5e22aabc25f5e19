"""Typed values as the JSON that a column holds.

A field with a default can be added at any time. Any other change to a stored type needs a migration
that converts the rows.
"""

import json
from typing import Self, TypeVar

import msgspec

T = TypeVar("T")

# The text is left to `json`, since msgspec's own refuses half an emoji and loses an infinity.


def to_json(value: object) -> str:
    """Write dataclasses, structs, enums, bytes and collections of them as JSON in ASCII."""
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":"))


def from_json(text: str, shape: type[T]) -> T:
    """Read what `to_json` wrote. Raises `ValueError` if the text does not have that shape."""
    return msgspec.convert(json.loads(text), shape, str_keys=True)


class Stored:
    """A base for a dataclass that is stored just as it is."""

    def dump(self) -> str:
        """Write it as JSON."""
        return to_json(self)

    @classmethod
    def load(cls, text: str) -> Self:
        """Read what `dump` wrote. Raises `ValueError` if the text has another shape."""
        return from_json(text, cls)
