"""Values as they cross between the two instances, in JSON.

Plain values are copied. Containers are copied too, but keep a number, by which later changes follow
them. Anything else stays where it is and is lent by number, and the other side gets a handle.
"""

import importlib
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from enum import Enum
from types import CodeType, FrameType, GeneratorType, ModuleType, TracebackType
from typing import Any

from . import handles, plain
from .containers import Containers
from .handles import Ask


class Transfer:
    """One side's record of what has crossed. What it unpacks may be hostile."""

    def __init__(self, ask: Ask, helpers: Collection[str], *, is_guarded: bool) -> None:
        """Start a record. `helpers` names the teacher's modules, whose objects are copied."""
        self._ask, self._helpers = ask, helpers
        self._never_lent: tuple[type, ...] = (TracebackType, FrameType, CodeType)
        if is_guarded:
            self._never_lent += (ModuleType,)
        self._lent: list[Any] = []
        self._lent_numbers: dict[int, int] = {}
        self._stand_ins: dict[tuple[int, bool], Any] = {}
        self._stand_in_numbers: dict[int, int] = {}
        self._containers = Containers(first_number=1 if is_guarded else 2)
        self._in_message: set[int] = set()
        self._described: set[int] = set()
        self._unpacking: list[bool] = []
        """Whether each message that is being unpacked is doubtful. Hashing a key may nest them."""
        self._doubtful: set[int] = set()

    def lent(self, number: int) -> Any:
        """Give our object of this number."""
        return self._lent[number]

    def number_of(self, stand_in: Any) -> int:
        """Give the number under which the other side lent an object."""
        return self._stand_in_numbers[id(stand_in)]

    def is_doubtful(self, stand_in: Any) -> bool:
        """Check whether an object came where a plain value was due."""
        return id(stand_in) in self._doubtful

    def pack(self, value: Any, *, starts_a_call: bool) -> list[Any]:
        """Pack a value, the containers that have changed, and the numbers of those to forget."""
        self._in_message = set()
        packed = self._pack(value)
        if self._unpacking:  # a half-filled container is no change
            return [packed, [], []]
        changes = [self._pack(container) for container in self._containers.changed()]
        forgotten = self._containers.unheld()
        if starts_a_call:  # never within one, which may yet change its arguments
            forgotten += self._containers.oldest(spared=self._in_message)
        self._containers.forget(forgotten)
        return [packed, changes, forgotten]

    def unpack(self, message: list[Any], *, is_doubtful: bool = False) -> Any:
        """Undo the other side's `pack`. `is_doubtful` marks the handles in the value."""
        packed, changes, forgotten = message
        value = self._unpack_as(packed, is_doubtful)
        for change in changes:
            self._unpack_as(change, is_doubtful=False)
        self._containers.forget(forgotten)
        return value

    def _unpack_as(self, packed: Any, is_doubtful: bool) -> Any:
        self._unpacking.append(is_doubtful)
        try:
            return self._unpack(packed)
        finally:
            self._unpacking.pop()

    def _pack(self, value: Any) -> Any:
        kind = type(value)
        if kind in plain.SCALARS:
            return value
        if id(value) in self._stand_in_numbers:
            return ["yours", self.number_of(value)]
        if kind in plain.FROZEN:
            return ["frozen", kind.__name__, *map(self._pack, plain.FROZEN[kind][0](value))]
        if issubclass(kind, self._never_lent):
            return None
        if issubclass(kind, type):
            return self._class_by_name(value) or self._pack_class(value)
        if issubclass(kind, BaseException):
            members = vars(value) if kind.__module__ in self._helpers else {}
            return ["error", self._lend(value), *map(self._pack, (kind, value.args, members))]
        if kind.__module__ in self._helpers and issubclass(kind, Enum):
            return ["member", self._pack(kind), self._pack(value.value)]
        if issubclass(kind, tuple) and self._class_by_name(kind):
            return ["named tuple", self._pack(kind), *map(self._pack, value)]
        if kind in plain.CONTAINERS or self._is_helper_record(kind):
            return self._pack_container(value)
        packed = ["object", self._lend(value), self._pack_class(kind)]
        return (
            [*packed, self._pack(plain.as_plain(value))]
            if issubclass(kind, plain.BASES)
            else packed
        )

    def _unpack(self, packed: Any) -> Any:
        match packed:
            case None | bool() | int() | float() | str():
                return packed
            case ["yours", number]:
                return self._lent[number]
            case ["frozen", name, *parts]:
                return plain.FROZEN[plain.COMMON[name]][1](*map(self._unpack, parts))
            case ["container", number]:
                return self._containers.get(number)
            case ["container", number, kind, settings, items]:
                return self._unpack_container(number, self._unpack(kind), settings, items)
            case ["common", name]:
                return plain.COMMON[name]
            case ["generator"]:
                return GeneratorType
            case ["helper", module, name] if module in self._helpers:
                kind = getattr(importlib.import_module(module), name)
                if isinstance(kind, type) and kind.__module__ == module:
                    return kind
            case ["member", ["helper", *_] as kind, value]:
                return self._unpack(kind)(self._unpack(value))
            case ["named tuple", ["helper", *_] as kind, *items]:
                return tuple.__new__(self._unpack(kind), map(self._unpack, items))
            case ["class", number, *description]:
                twin = self._unpack_class(number, *description) if description else None
                twin = twin or self._stand_ins[number, False]
                return repr(twin) if self._unpacking[-1] else twin  # it could pose as any value
            case ["error", number, kind, *parts]:
                return self._unpack_error(number, self._kind(kind), *map(self._unpack, parts))
            case ["object", number, kind, *carried]:
                return self._unpack_object(number, self._kind(kind), *map(self._unpack, carried))
        raise ValueError("the other sandbox sent a broken value")

    def _kind(self, packed: Any) -> Any:
        return self._unpack_as(packed, is_doubtful=False)

    def _lend(self, value: Any) -> int:
        if id(value) not in self._lent_numbers:
            self._lent_numbers[id(value)] = len(self._lent)
            self._lent.append(value)
        return self._lent_numbers[id(value)]

    def _keep(self, number: int, stand_in: Any, *, is_doubtful: bool = False) -> Any:
        stand_in = self._stand_ins.setdefault((number, is_doubtful), stand_in)
        self._stand_in_numbers[id(stand_in)] = number
        if is_doubtful:
            self._doubtful.add(id(stand_in))
        return stand_in

    def _is_helper_record(self, kind: type) -> bool:
        """Check for a helper's class whose objects are nothing but their attributes."""
        bases = kind.__mro__[:-1]
        return bool(self._class_by_name(kind) and bases) and all(
            base.__module__ in self._helpers and "__slots__" not in vars(base) for base in bases
        )

    def _pack_container(self, container: Any) -> list[Any]:
        number = self._containers.number_of(container)
        if number in self._in_message:
            return ["container", number]
        self._in_message.add(number)
        items = self._containers.follow(number, container)
        settings = [self._pack(setting) for setting in plain.settings(container)]
        kind = self._class_by_name(type(container))
        return ["container", number, kind, settings, _each(self._pack, items)]

    def _unpack_container(self, number: int, kind: Any, settings: Any, items: Any) -> Any:
        settings = [self._kind(setting) for setting in settings]
        if (container := self._containers.get(number)) is None:
            if kind not in plain.CONTAINERS and not self._is_helper_record(kind):
                raise ValueError("the other sandbox sent a broken value")
            container = kind(*settings) if kind in plain.CONTAINERS else object.__new__(kind)
        self._containers.follow(number, container)  # first, since it may hold itself
        plain.refill(container, _each(self._unpack, items))
        self._containers.follow(number, container)
        return container

    def _class_by_name(self, kind: type) -> list[str] | None:
        if plain.COMMON.get(kind.__name__) is kind:
            return ["common", kind.__name__]
        module = kind.__module__
        if module in self._helpers and getattr(sys.modules[module], kind.__name__, None) is kind:
            return ["helper", module, kind.__name__]
        return ["generator"] if kind is GeneratorType else None

    def _pack_class(self, kind: type) -> list[Any]:
        number = self._lend(kind)
        if number in self._described:
            return ["class", number]
        self._described.add(number)
        bases = [self._pack(base) for base in kind.__bases__ if base is not object]
        known = [base for base in kind.__mro__ if self._class_by_name(base)] or [object]
        looks_like = next((base for base in known if base in plain.BASES), known[0])
        end = looks_like if looks_like in plain.BASES else object
        own = {name for base in kind.__mro__[: kind.__mro__.index(end)] for name in vars(base)}
        members = list(own & {*handles.SPECIALS, *dir(end)})
        return ["class", number, kind.__name__, bases, members, self._class_by_name(looks_like)]

    def _unpack_class(self, number: int, name: str, bases: Any, members: Any, like: Any) -> Any:
        bases = [self._kind(base) for base in bases]
        if any(issubclass(base, BaseException) for base in bases):
            return self._keep(number, handles.error_twin(self._ask, name, bases))
        return self._keep(
            number, handles.object_twin(self._ask, name, bases, members, self._kind(like))
        )

    def _unpack_error(self, number: int, kind: Any, arguments: Any, members: Any) -> Any:
        if not issubclass(kind, BaseException):
            raise ValueError("the other sandbox sent a broken value")
        error = kind.__new__(kind, *arguments)
        if kind.__module__ in self._helpers:
            vars(error).update(members)
        else:
            with suppress(TypeError):  # its class takes other arguments than it keeps
                kind.__init__(error, *arguments)
        error.args = arguments
        return self._keep(number, error, is_doubtful=self._unpacking[-1])

    def _unpack_object(self, number: int, twin: Any, *carried: Any) -> Any:
        if not issubclass(twin, handles.Handle):
            raise ValueError("the other sandbox sent a broken value")
        base: Any = next((base for base in plain.BASES if issubclass(twin, base)), object)
        return self._keep(number, base.__new__(twin, *carried), is_doubtful=self._unpacking[-1])


def _each(convert: Callable[[Any], Any], items: list[Any]) -> list[Any]:
    """Convert each item, but skip plain numbers: a million of them would take seconds."""
    is_flat = set(map(type, items)).issubset(plain.SCALARS)
    return items if is_flat else [convert(item) for item in items]
