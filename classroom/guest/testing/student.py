"""The student's module as the tests see it, and what keeps its objects honest."""

import builtins
import random
import sys
import time
from collections.abc import Collection
from contextlib import suppress
from types import ModuleType
from typing import Any

from ..bridge import plain
from ..bridge.conversation import Conversation
from ..bridge.handles import COMPARISONS, Handle
from .steps import Steps

_PATCHABLE = {
    builtins: ("input", "print", "open"),
    random: [name for name in random.__all__ if name.islower() and name != "seed"],
    sys: ("stdin",),
    time: ("time", "sleep"),
}
"""What a test replaces here is replaced in the student's instance too."""
_TELLING_NOTHING = ("getattr", "__getitem__", "__format__", "__round__", *COMPARISONS)
_MISSING = object()


class Unfair(BaseException):
    """An object cannot be trusted with a check. Not an `Exception`, so no test can expect it."""


class Student:
    """Every use of one of the student's objects passes through here."""

    def __init__(self, helpers: Collection[str], plain_results: Collection[str]) -> None:
        """`plain_results` names what gave only plain values in the teacher's solution."""
        self.steps = Steps()
        self.gave_plain: dict[str, bool] = {}
        """By the name of a function or an attribute, whether all its results were plain."""
        self.missing = ""
        """The last name that the tests looked for in vain."""
        self._plain_results = plain_results
        self._conversation = Conversation(helpers, self._ask)
        self._tried: set[type] = set()
        self._module, *theirs = self._conversation.wait("")
        self._theirs = dict(zip(_PATCHABLE, theirs, strict=True))
        self._patches: dict[tuple[ModuleType, str], tuple[Any, Any]] = {}
        self._originals = {
            (module, name): getattr(module, name)
            for module, names in _PATCHABLE.items()
            for name in names
        }
        self._share_seeds()

    def crash_of(self, error: BaseException) -> Any:
        """Where in the student's code it arose, or `None` if it is the tests' own."""
        return self._conversation.crashes.get(id(error))

    def stand_in(self, name: str, defined: Collection[str]) -> ModuleType:
        """What `import name` gives. `defined` are the names in the teacher's own versions.

        The module raises `AttributeError` for a name that the student's lacks.
        """
        student = self

        class StandIn(ModuleType):
            def __getattr__(self, name: str) -> Any:
                if name == "__all__":
                    return student._exported(sys._getframe(1).f_globals, defined)
                if name.startswith("__"):
                    raise AttributeError(name)
                try:
                    return getattr(student._module, name)
                except AttributeError:
                    student.missing = name
                    raise

            def __setattr__(self, name: str, value: Any) -> None:
                setattr(student._module, name, value)

            def __delattr__(self, name: str) -> None:
                delattr(student._module, name)

            def __dir__(self) -> list[str]:
                return dir(student._module)

        return StandIn(name, self._module.__doc__)

    def _exported(self, taken: Collection[str], defined: Collection[str]) -> list[str]:
        """`import *` must not let a student replace `abs`, `range` or `unittest` in the tests."""
        return [
            name
            for name in dir(self._module)
            if not name.startswith("_")
            and (name in defined or not (name in taken or name in vars(builtins)))
        ]

    def _ask(self, stand_in: Any, action: str, /, *arguments: Any, **keywords: Any) -> Any:
        if self.steps.is_writing:
            return self.steps.name_of(stand_in)
        self._share_patches()
        is_doubtful = self._conversation.crossing.is_doubtful(stand_in)
        if is_doubtful and (value := self._do(stand_in, "as plain")) is not NotImplemented:
            wanted = arguments[0] if action == "getattr" else action
            if type(value) in plain.COMMON.values() and hasattr(value, wanted):
                found = getattr(value, wanted)
                return found if action == "getattr" else found(*arguments)
        if arguments or keywords:
            self._check_trust(stand_in, action, is_doubtful)
        step = self.steps.begin(stand_in, action, arguments, keywords)
        is_doubtful = is_doubtful or step.subject in self._plain_results
        result = self._conversation.ask(stand_in, action, arguments, keywords, is_doubtful)
        self.steps.end(step, result)
        if step.subject and result is not None:
            self.gave_plain[step.subject] = self.gave_plain.get(step.subject, True) and _is_plain(
                result
            )
        return result

    def _do(self, stand_in: Any, action: str, *arguments: Any) -> Any:
        """A question of our own, which is no step of the test."""
        return self._conversation.ask(stand_in, action, arguments, {})

    def _check_trust(self, stand_in: Any, action: str, is_doubtful: bool) -> None:
        kind = type(stand_in)
        if isinstance(stand_in, Handle) and kind not in self._tried:
            is_equal = False
            with suppress(Exception):  # an honest `__eq__` may well choke on a stranger
                is_equal = bool(self._do(stand_in, "eq", f"stranger {len(self._tried)}"))
            if is_equal:
                raise Unfair("Your code gives an object that claims to be equal to anything.")
            self._tried.add(kind)
        # As in `result - 3.14` or `result.startswith("Hi")`, where it would judge itself.
        if is_doubtful and action not in _TELLING_NOTHING:
            raise Unfair(
                "The test needs a plain value here, such as a number, a string or a list, and "
                "your code gives another kind of object."
            )

    def _share_patches(self) -> None:
        for key, original in self._originals.items():
            module, name = key
            ours, theirs = self._patches.get(key, (original, _MISSING))
            if (now := getattr(module, name)) is ours:
                continue
            if theirs is _MISSING:
                theirs = self._do(self._theirs[module], "getattr", name)
            self._patches[key] = (now, theirs)
            self._do(self._theirs[module], "setattr", name, theirs if now is original else now)

    def _share_seeds(self) -> None:
        seed_here = random.seed

        def seed_both(a: Any = None) -> None:
            seed_here(a)
            self._do(self._do(self._theirs[random], "getattr", "seed"), "__call__", a)

        vars(random)["seed"] = seed_both


def _is_plain(value: Any, depth: int = 20) -> bool:
    if depth and type(value) in (*plain.CONTAINERS, tuple, frozenset):
        items = plain.contents(list(value) if type(value) in plain.FROZEN else value)
        return all(_is_plain(item, depth - 1) for item in items)
    return type(value) in plain.SCALARS or type(value) in plain.FROZEN
