"""What a button, a menu or a form stands for, and the `custom_id` that carries it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from inspect import get_annotations
from types import NoneType
from typing import Any, ClassVar, Literal, Self, dataclass_transform, get_args, get_origin

from bot.core.errors import RefusalError

UNKNOWN = "I do not know this button. Please run the command again."


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Control:
    """A frozen dataclass with a `NAME`, and fields of text, integers or a `Literal`.

    Posted messages keep the name and the fields' order for ever, so neither may change. A field may
    be added at the end, with `None` as its default.
    """

    NAME: ClassVar[str]

    def __init_subclass__(cls) -> None:
        for name, annotation in get_annotations(cls).items():
            kind = without_none(annotation)
            if kind not in (str, int) and get_origin(kind) is not Literal:
                raise TypeError(f"{cls.__name__}.{name} would not read back from an id")
        dataclass(frozen=True)(cls)

    @property
    def id(self) -> str:
        """The name and the fields, such as `replay.ask|9d4997b62c532882|picture|2`.

        Raises `ValueError` for a `|` in a field or a `None` before one, which would shift the rest.
        """
        values = list(vars(self).values())
        while values and values[-1] is None:
            values.pop()
        if any(value is None or "|" in str(value) for value in values):
            raise ValueError(f"{self} would not read back from its id")
        return "|".join([self.NAME, *map(str, values)])

    @classmethod
    def read(cls, arguments: Sequence[str]) -> Self:
        """Build one from what follows the name in an id.

        Raises `RefusalError` if that does not fit.
        """
        types = [without_none(field.type) for field in fields(cls)][: len(arguments)]
        try:
            return cls(*(_as_type(*pair) for pair in zip(types, arguments, strict=True)))
        except (TypeError, ValueError):
            raise RefusalError(UNKNOWN) from None


def split_id(custom_id: str) -> tuple[str, list[str]]:
    """Split an id into a control's name and the arguments for its `read`."""
    name, *arguments = custom_id.split("|")
    return name, arguments


def _as_type(annotation: object, text: str) -> str | int:
    if get_origin(annotation) is Literal and text not in get_args(annotation):
        raise ValueError(text)
    return int(text) if annotation is int else text


def without_none(annotation: object) -> Any:
    """Strip `None` from a type: `int | None` gives `int`."""
    kinds = get_args(annotation)
    return kinds[0] if kinds[1:] == (NoneType,) else annotation
