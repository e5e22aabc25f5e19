"""Stand-ins for the objects and classes that stay on the other side."""

import sys
from collections.abc import Callable, Collection, Iterable
from types import CoroutineType, FunctionType, MethodType
from typing import Any

from . import awaiting

Ask = Callable[..., Any]
"""Takes a stand-in, an action and its arguments, and has the other side do that."""

COMPARISONS = {f"__{name}__" for name in ("eq", "ne", "lt", "le", "gt", "ge")}
_SIGNS = "add sub mul truediv floordiv mod divmod pow matmul and or xor lshift rshift".split()  # noqa: SIM905
_OTHERS = """abs aenter aexit aiter anext bool bytes call ceil complex contains delete delitem enter
exit float floor format fspath get getitem index int invert iter len length_hint neg next pos repr
reversed round set set_name setitem str trunc""".split()  # noqa: SIM905
SPECIALS = {
    f"__{name}__"
    for name in (*(side + sign for sign in _SIGNS for side in ("", "r", "i")), *_OTHERS)
}
"""The special methods that are forwarded, where the real class has them."""
_OF_A_HANDLE = ("__class__", "__copy__", "__deepcopy__", "__await__")
_OF_A_TWIN = (
    "__class__",
    "__name__",
    "__qualname__",
    "__module__",
    "__ask__",
    "__like__",
    "__own__",
)


def _ask(stand_in: Any, action: str, /, *arguments: Any, **keywords: Any) -> Any:
    twin = stand_in if type(stand_in) is Twin else type(stand_in)
    return twin.__ask__(stand_in, action, *arguments, **keywords)


def _forwarded(action: str) -> Callable[..., Any]:
    return lambda self, /, *arguments, **keywords: _ask(self, action, *arguments, **keywords)


class Handle:
    """An object on the other side. It has no attributes of its own."""

    __setattr__ = _forwarded("setattr")
    __delattr__ = _forwarded("delattr")
    __eq__, __ne__ = _forwarded("__eq__"), _forwarded("__ne__")
    __lt__, __le__ = _forwarded("__lt__"), _forwarded("__le__")
    __gt__, __ge__ = _forwarded("__gt__"), _forwarded("__ge__")
    __hash__ = _forwarded("hash")
    __dir__ = _forwarded("dir")
    __copy__ = _forwarded("copy")

    def __getattribute__(self, name: str) -> Any:
        if name in _OF_A_HANDLE:
            return object.__getattribute__(self, name)
        if name in ("send", "throw", "close") and isinstance(self, CoroutineType):
            return getattr(awaiting.coroutine_for(self, _ask), name)
        return _ask(self, "getattr", name)

    def __deepcopy__(self, _: object) -> Any:
        return _ask(self, "deepcopy")


class Twin(type):
    """A class on the other side. Its handles are its instances, so `isinstance` works."""

    __call__ = _forwarded("__call__")
    __setattr__ = _forwarded("setattr")
    __delattr__ = _forwarded("delattr")
    __dir__ = _forwarded("dir")
    __iter__ = _forwarded("__iter__")
    __reversed__ = _forwarded("reversed")
    __len__ = _forwarded("__len__")
    __getitem__ = _forwarded("__getitem__")

    def __new__(cls, name: str, bases: Any, members: dict[str, Any], **keywords: Any) -> Any:
        """Make a twin. A class that inherits from one is made on the other side."""
        if "__ask__" in members:
            return super().__new__(cls, name, bases, members)
        cell = members.get("__classcell__")
        own = [pair for pair in members.items() if not pair[0].startswith(("__class", "__annot"))]
        parent = next(base for base in bases if type(base) is Twin)
        made = _ask(parent, "inherit", name, bases, own, **keywords)
        if cell is not None:
            cell.cell_contents = made
            sys._getframe(1).f_globals["super"] = _super
        return made

    def __init__(cls, *_: object, **__: object) -> None:
        pass

    def __getattribute__(cls, name: str) -> Any:
        if name in _OF_A_TWIN or name == "__copy__":
            return type.__getattribute__(cls, name)
        try:
            return _ask(cls, "getattr", name)
        except AttributeError:  # the tests keep these from a student, but `isinstance` needs them
            if name in ("__mro__", "__dict__"):
                return type.__getattribute__(cls, name)
            raise

    def __bool__(cls) -> bool:
        return True


def _super(*arguments: Any) -> Any:
    """Act as `super`, also in a class that was made on the other side."""
    if not arguments:
        caller = sys._getframe(1)
        arguments = (caller.f_locals["__class__"], caller.f_locals[caller.f_code.co_varnames[0]])
    kind, *rest = arguments
    return _ask(kind, "super", *rest) if type(kind) is Twin else super(*arguments)


def is_stand_in(value: Any) -> bool:
    """Check for a handle or a twin, without asking the other side."""
    return type(value) is Twin or type(type(value)) is Twin


def real_type(value: Any) -> Any:
    """Act as `type` of one argument, and give a handle's own class where that is a standard one."""
    kind: Any = type(value)
    like = kind.__like__ if type(kind) is Twin else None
    return (
        like
        if like and (like.__module__, like.__name__) == (kind.__module__, kind.__name__)
        else kind
    )


def object_twin(
    ask: Ask,
    name: str,
    module: str,
    bases: Iterable[type],
    own: Collection[str],
    value: type | None,
    like: type | None,
) -> type:
    """Make a class of handles. `own` names the special methods that the real class defines.

    `isinstance` also takes them for a `like`. A `value`, such as `str`, they really are.
    """
    forwarded = SPECIALS.intersection(own) | {"__repr__", "__str__", "__format__"}
    members = _members(ask, module, like, own) | {name: _forwarded(name) for name in forwarded}
    members |= {"__class__": property(lambda self: like or type(self))}
    members["__doc__"] = property(lambda self: _ask(self, "getattr", "__doc__"))  # for `help`
    if "__await__" in own:
        members["__await__"] = lambda self: awaiting.coroutine_for(self, _ask).__await__()
    if like is FunctionType:
        members["__get__"] = lambda self, it, _=None: self if it is None else MethodType(self, it)
    parents = (*(base for base in bases if issubclass(base, Handle)), Handle)
    if value is None:
        return Twin(name, parents, members)
    for special in (*COMPARISONS, "__hash__"):
        members[special] = getattr(Handle if special in own else value, special)
    return Twin(name, (*parents, value), members)


def error_twin(ask: Ask, name: str, module: str, bases: Iterable[type]) -> type:
    """Make an exception class that can be raised here, with the same built-in bases.

    For a special name it raises `AttributeError`, and does not ask.
    """

    def attribute(self: Any, name: str) -> Any:
        if name.startswith("__"):  # Python's own bookkeeping
            raise AttributeError(name)
        return _ask(self, "getattr", name)

    members = _members(ask, module) | {"__getattr__": attribute, "__str__": _forwarded("__str__")}
    return Twin(name, tuple(base for base in bases if issubclass(base, BaseException)), members)


def _members(ask: Ask, module: str, like: Any = None, own: Iterable[str] = ()) -> dict[str, Any]:
    return {"__ask__": staticmethod(ask), "__module__": module, "__like__": like, "__own__": {*own}}
