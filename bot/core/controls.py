"""What a button, a menu or a form stands for, and the `custom_id` that carries it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import ClassVar, Literal, Self, get_args, get_origin

from bot.core.errors import RefusalError

UNKNOWN = "I do not know this button. Please run the command again."


@dataclass(frozen=True)
class Control:
    """Subclass this, with a `NAME` and the fields that the handler needs: text or integers.

    Posted messages hold the name and the fields' order for ever, so neither may change. A field
    may be added at the end, with `None` as its default.
    """

    NAME: ClassVar[str]

    @property
    def id(self) -> str:
        """The name and the fields, such as `replay.ask|9d4997b62c532882|picture|2`."""
        given = (value for value in vars(self).values() if value is not None)
        return "|".join([self.NAME, *map(str, given)])

    @classmethod
    def read(cls, arguments: Sequence[str]) -> Self:
        """From what follows the name in an id. Raises `RefusalError` if that does not fit."""
        types = [field.type for field in fields(cls)][: len(arguments)]
        try:
            return cls(*(_as_type(*pair) for pair in zip(types, arguments, strict=True)))
        except (TypeError, ValueError):
            raise RefusalError(UNKNOWN) from None


def split_id(custom_id: str) -> tuple[str, list[str]]:
    """A control's name, and the arguments for its `read`."""
    name, *arguments = custom_id.split("|")
    return name, arguments


def _as_type(annotation: object, text: str) -> str | int:
    if get_origin(annotation) is Literal and text not in get_args(annotation):
        raise ValueError(text)
    return int(text) if annotation in (int, int | None) else text
