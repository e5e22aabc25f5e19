"""Values as they cross between the two instances, in JSON.

Plain values are copied. Containers are copied too, but keep a number, by which later changes follow
them. Anything else stays where it is and is lent by number, and the other side gets a handle.
"""

import builtins
import importlib
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from enum import Enum
from types import FrameType, ModuleType, TracebackType
from typing import Any

from ..machine import BUILT_IN
from . import handles, plain
from .containers import Containers
from .handles import Ask

_SHARED = {id(value): number for number, value in enumerate(plain.SHARED)}
_MEMBERS = {*handles.SPECIALS, *handles.COMPARISONS, "__hash__", "__await__"}


class Transfer:
    """One side's record of what has crossed. What it unpacks may be hostile."""

    def __init__(self, ask: Ask, helpers: Collection[str], *, is_guarded: bool) -> None:
        """Start a record. `helpers` names the teacher's modules, whose objects are copied."""
        self._ask, self._helpers, self._is_guarded = ask, helpers, is_guarded
        self.watched: Collection[str] = ()
        """The student's modules for which the tests can use their own."""
        self.keeps_identity = False
        """Whether a tuple or a date keeps a number too, so that `is` can tell it from its equal."""
        self._never_lent: tuple[type, ...] = (FrameType,)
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
        self.doubts_changes = self.has_changed_to_objects = False
        """Whether an object in a changed container is doubtful, and whether one has come."""
        self._objects_seen = 0

    def lent(self, number: int) -> Any:
        """Give our object of this number."""
        return self._lent[number]

    def number_of(self, stand_in: Any) -> int:
        """Give the number under which the other side lent an object."""
        return self._stand_in_numbers[id(stand_in)]

    def is_doubtful(self, stand_in: Any) -> bool:
        """Check whether an object came where a plain value was due."""
        return id(stand_in) in self._doubtful

    def pack(self, value: Any, patches: Any) -> list[Any]:
        """Pack a value, what the mirror has found, and the containers to change and to forget."""
        self._in_message = set()
        packed = [self._pack(value), self._pack(patches)]
        if self._unpacking:  # a half-filled container is no change
            return [*packed, [], []]
        changes = [self._pack(container) for container in self._containers.changed()]
        forgotten = self._containers.unheld()
        self._containers.forget(forgotten)
        return [*packed, changes, forgotten]

    def unpack(self, message: list[Any], *, is_doubtful: bool = False) -> tuple[Any, Any]:
        """Undo the other side's `pack`. `is_doubtful` marks the handles in the value."""
        packed, patches, changes, forgotten = message
        found = self._unpack_as(packed, is_doubtful), self._unpack_as(patches, is_doubtful=False)
        known = self._objects_seen
        for change in changes:
            self._unpack_as(change, self.doubts_changes)
        self.has_changed_to_objects |= self._objects_seen > known
        self._containers.forget(forgotten)
        return found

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
            return self._pack_frozen(value)
        if id(value) in _SHARED:
            return ["shared", _SHARED[id(value)]]
        if kind is TracebackType:
            return ["traceback"]
        if issubclass(kind, ModuleType) and self._is_on_both_sides(
            value.__name__, self._is_guarded
        ):
            return ["module", value.__name__]
        if issubclass(kind, self._never_lent) or value is vars(builtins):
            return None
        if issubclass(kind, type):
            if self._is_guarded and plain.STANDARD.get(name := plain.full_name(value)) is value:
                return ["standard", name]
            return self._class_by_name(value) or self._pack_class(value)
        if issubclass(kind, BaseException):
            return self._pack_error(value)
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
            case str() if packed.isidentifier():  # as Python does with a constant, for `is`
                return sys.intern(packed)
            case None | bool() | int() | float() | str():
                return packed
            case ["yours", number]:
                return self._lent[number]
            case ["frozen", name, *parts]:
                return plain.FROZEN[plain.COMMON[name]][1](*map(self._unpack, parts))
            case ["numbered", number, ["frozen", *_] as frozen]:
                return self._unpack_numbered(number, self._unpack(frozen))
            case ["container", number]:
                return self._containers.get(number)
            case ["container", number, kind, settings, items]:
                return self._unpack_container(number, self._unpack(kind), settings, items)
            case ["common", name]:
                return plain.COMMON[name]
            case ["standard", name] if not self._is_guarded:
                return plain.STANDARD[name]
            case ["traceback"]:  # one of this side's, since the real one leads to frames
                return TracebackType(None, sys._getframe(), 0, 1)
            case ["shared", number]:
                return plain.SHARED[number]
            case ["module", name] if self._is_on_both_sides(name, not self._is_guarded):
                return name if self._unpacking[-1] else importlib.import_module(name)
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

    def _is_on_both_sides(self, module: str, is_from_tests: bool) -> bool:
        if is_from_tests:
            return module in BUILT_IN.modules or module in self._helpers
        return module in self.watched

    def _kind(self, packed: Any) -> Any:
        return self._unpack_as(packed, is_doubtful=False)

    def _lend(self, value: Any) -> int:
        if id(value) not in self._lent_numbers:
            self._lent_numbers[id(value)] = len(self._lent)
            self._lent.append(value)
        return self._lent_numbers[id(value)]

    def _keep(self, number: int, stand_in: Any, *, is_doubtful: bool = False) -> Any:
        self._objects_seen += 1
        stand_in = self._stand_ins.setdefault((number, is_doubtful), stand_in)
        self._stand_in_numbers[id(stand_in)] = number
        if is_doubtful:
            self._doubtful.add(id(stand_in))
        return stand_in

    def _is_helper_record(self, kind: type) -> bool:
        """Check for a helper's class whose objects are nothing but their attributes."""
        bases = kind.__mro__[:-1] if self._class_by_name(kind) else ()
        return bool(bases) and all(
            base.__module__ in self._helpers and "__slots__" not in vars(base) for base in bases
        )

    def _pack_frozen(self, value: Any) -> list[Any]:
        parts = plain.FROZEN[type(value)][0](value)
        packed = ["frozen", plain.full_name(type(value)), *map(self._pack, parts)]
        if not self.keeps_identity:
            return packed
        number = self._containers.number_of(value)
        self._containers.follow(number, value)
        return ["numbered", number, packed]

    def _unpack_numbered(self, number: int, copy: Any) -> Any:
        if (known := self._containers.get(number)) is None:
            self._containers.follow(number, copy)
        elif not self._unpacking[-1] or plain.is_plain(known):  # else its objects escape the doubt
            return known
        return copy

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
        if plain.COMMON.get(name := plain.full_name(kind)) is kind:
            return ["common", name]
        module = kind.__module__
        if module in self._helpers and getattr(sys.modules[module], kind.__name__, None) is kind:
            return ["helper", module, kind.__name__]
        return None

    def _pack_class(self, kind: type) -> list[Any]:
        number = self._lend(kind)
        if number in self._described:
            return ["class", number]
        self._described.add(number)
        bases = [self._pack(base) for base in kind.__bases__ if base is not object]
        parents = kind.__mro__[:-1]
        value = next((base for base in parents if base in plain.BASES), None)
        own = parents[: parents.index(value)] if value else parents
        members = [name for base in own for name in vars(base) if name in _MEMBERS]
        names = (self._name_of_likeness(base) for base in parents if base is not value)
        likenesses = (value and plain.BASES.index(value), next(filter(None, names), None))
        return ["class", number, kind.__name__, str(kind.__module__), bases, members, *likenesses]

    def _name_of_likeness(self, kind: type) -> Any:
        if kind in plain.INTERFACES or kind.__module__ == "typing":
            return None
        name = plain.full_name(kind)
        return name if plain.STANDARD.get(name) is kind else self._class_by_name(kind)

    def _unpack_class(
        self, number: int, name: str, module: str, bases: Any, own: Any, value: Any, like: Any
    ) -> Any:
        bases = [self._kind(base) for base in bases]
        if self._is_guarded and type(sys.modules.get(module)) is ModuleType:
            module = module if module in BUILT_IN.modules else "solution"  # for `getsource`
        if any(issubclass(base, BaseException) for base in bases):
            return self._keep(number, handles.error_twin(self._ask, name, str(module), bases))
        match like:
            case ["helper", *_]:
                like = self._kind(like)
            case _:
                like = like and plain.STANDARD[like]
        value = None if value is None else plain.BASES[value]
        twin = handles.object_twin(self._ask, name, str(module), bases, own, value, like)
        self._keep(number, twin)
        for base in bases:
            if base in plain.INTERFACES:
                base.register(twin)
        return twin

    def _pack_error(self, error: BaseException) -> list[Any]:
        kind = type(error)
        arguments = error.args
        if isinstance(error, OSError) and error.filename is not None:
            arguments = (error.errno, error.strerror, error.filename)
        members = dict(vars(error)) if self._class_by_name(kind) else {}
        chain: tuple[Any, ...] = ()
        if not (self._is_guarded or id(error) in self._lent_numbers):  # a test's would tell of it
            chain = (error.__cause__, error.__context__, error.__suppress_context__)
        return ["error", self._lend(error), *map(self._pack, (kind, arguments, members, chain))]

    def _unpack_error(
        self, number: int, kind: Any, arguments: Any, members: Any, chain: Any
    ) -> Any:
        if not issubclass(kind, BaseException):
            raise ValueError("the other sandbox sent a broken value")
        real: Any = next(base for base in type.mro(kind) if type(base) is not handles.Twin)
        error = real.__new__(kind, *arguments)
        if real.__module__ not in self._helpers:
            with suppress(TypeError, AttributeError):  # it takes other arguments than it keeps
                real.__init__(error, *arguments)
        vars(error).update({n: it for n, it in members.items() if not hasattr(BaseException, n)})
        if not isinstance(error, OSError) or error.filename is None:
            error.args = arguments
        if isinstance(error, SyntaxError):  # by which Python would read any file for a hint
            error._metadata = None  # type: ignore[attr-defined]
        if chain:
            error.__cause__, error.__context__, error.__suppress_context__ = chain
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
