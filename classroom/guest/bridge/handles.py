"""Stand-ins for the objects and classes that stay on the other side."""

import operator
from collections.abc import Callable, Collection, Iterable
from typing import Any

from .plain import BASES

Ask = Callable[..., Any]
"""Takes a stand-in, an action and its arguments, and has the other side do that."""

SIGNS = {
    "add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**",
    "matmul": "@", "and": "&", "or": "|", "xor": "^", "lshift": "<<", "rshift": ">>",
}  # fmt: skip
COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_OTHERS = """abs bool call ceil complex contains delitem enter exit float floor format getitem index
int invert iter len neg next pos repr reversed round setitem str trunc""".split()  # noqa: SIM905
SPECIALS = {
    f"__{name}__"
    for name in (*(side + sign for sign in SIGNS for side in ("", "r", "i")), *_OTHERS)
}
"""The special methods that are forwarded, where the real class has them."""


def _ask(stand_in: Any, action: str, /, *arguments: Any, **keywords: Any) -> Any:
    return stand_in.__ask__(stand_in, action, *arguments, **keywords)


def _forwarded(action: str) -> Callable[..., Any]:
    return lambda self, /, *arguments, **keywords: _ask(self, action, *arguments, **keywords)


def _comparison(name: str) -> Callable[[Any, Any], Any]:
    def compare(self: Any, other: Any) -> Any:
        if isinstance(other, Handle):
            return _ask(self, name, other)
        # Here, and not over there: the other side must neither see the value nor give the verdict.
        plain = _ask(self, "as plain")
        is_plain = plain is not NotImplemented and not isinstance(plain, Handle)
        return getattr(operator, name)(plain, other) if is_plain else NotImplemented

    return compare


class Handle:
    """An object on the other side. It has no attributes of its own."""

    __getattr__ = _forwarded("getattr")
    __setattr__ = _forwarded("setattr")
    __delattr__ = _forwarded("delattr")
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(_comparison, COMPARISONS)
    __hash__ = _forwarded("hash")
    __dir__ = _forwarded("dir")
    __copy__ = _forwarded("copy")

    def __deepcopy__(self, _: object) -> Any:
        return _ask(self, "deepcopy")


class Twin(type):
    """A class on the other side. Its handles are its instances, so `isinstance` works."""

    __call__ = _forwarded("__call__")
    __getattr__ = _forwarded("getattr")
    __setattr__ = _forwarded("setattr")
    __delattr__ = _forwarded("delattr")
    __iter__ = _forwarded("__iter__")
    __len__ = _forwarded("__len__")
    __getitem__ = _forwarded("__getitem__")

    def __init__(cls, name: str, *_: object) -> None:
        if "__ask__" not in vars(cls):
            raise TypeError(f"{name} cannot inherit from a class in another sandbox")

    def __bool__(cls) -> bool:
        return True


class _Docstring:
    """The real class's or function's `__doc__`, which a twin's own would hide."""

    def __get__(self, handle: Any, twin: Any) -> Any:
        return _ask(twin if handle is None else handle, "getattr", "__doc__")


def object_twin(
    ask: Ask, name: str, bases: Iterable[type], own: Collection[str], looks_like: type | None
) -> type:
    """Make a class of handles. `own` names the members that the real class defines.

    `isinstance` also takes them for a `looks_like`. One of `BASES` they really are.
    """
    forwarded = SPECIALS.intersection(own) | {"__repr__", "__str__", "__format__"}
    members: dict[str, Any] = {name: _forwarded(name) for name in forwarded}
    members |= {
        "__ask__": staticmethod(ask),
        "__doc__": _Docstring(),
        "__dict__": _attribute("__dict__"),
        "__class__": property(lambda self: looks_like or type(self)),
    }
    parents = (*(base for base in bases if issubclass(base, Handle)), Handle)
    if looks_like not in BASES:
        return Twin(name, parents, members)
    assert looks_like
    members |= {n: _attribute(n) for n in dir(looks_like) if n in own and not n.startswith("_")}
    for special in (f"__{word}__" for word in (*COMPARISONS, "hash")):
        members[special] = getattr(Handle if special in own else looks_like, special)
    return Twin(name, (*parents, looks_like), members)


def _attribute(name: str) -> property:
    return property(lambda self: _ask(self, "getattr", name))


def error_twin(ask: Ask, name: str, bases: Iterable[type]) -> type:
    """Make an exception class that can be raised here, with the same built-in bases.

    For a special name it raises `AttributeError`, and does not ask.
    """

    def attribute(self: Any, name: str) -> Any:
        if name.startswith("__"):  # Python's own bookkeeping
            raise AttributeError(name)
        return _ask(self, "getattr", name)

    members = {
        "__ask__": staticmethod(ask),
        "__getattr__": attribute,
        "__str__": _forwarded("__str__"),
    }
    return Twin(name, tuple(base for base in bases if issubclass(base, BaseException)), members)
