"""The tests' way to the student's objects, and what keeps those honest."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from ..bridge import plain
from ..bridge.conversation import Conversation
from ..bridge.handles import COMPARISONS, Handle, Twin
from .patches import Patches
from .steps import Steps

_DEEPEST = 3
_CHANGING = """__setitem__ __delitem__ add append clear discard extend insert pop remove reverse
setdefault sort update""".split()  # noqa: SIM905
_TELLING_NOTHING = ("getattr", "__getitem__", "__format__", "__round__", *COMPARISONS)


class Unfair(BaseException):
    """An object that a check cannot trust. It is no `Exception`, so no test can expect it."""


class Student:
    """The gate through which every use of a student's object passes."""

    def __init__(self, helpers: Collection[str], plain_results: Collection[str]) -> None:
        """Set up the gate.

        `plain_results` names what gave plain values in the teacher's solution.
        """
        self.steps = Steps()
        self.gave_plain: dict[str, bool] = {}
        """By the name of a function or an attribute, whether all its results were plain."""
        self.missing = ""
        """The last name that the tests looked for in vain."""
        self.load_crash: Any = None
        """Why their file did not run, even if a test has caught that."""
        self.module: Any = None
        self._plain_results = plain_results
        self._conversation = Conversation(helpers, self._ask)
        self._tried: set[type] = set()
        self._sources: dict[int, set[str]] = {}
        self._run_file, their_import = self._conversation.wait("")
        self._patches = Patches(self._do, their_import, helpers)

    def begin(self) -> None:
        """Start a new test, or a new file of tests."""
        self.steps.clear()
        self.missing, self.load_crash = "", None

    def run_file(self, *, is_fresh: bool) -> None:
        """Run the student's file, and set `module`. Raises whatever it raises."""
        self._patches.share()
        try:
            self.module = self._do(self._run_file, "__call__", is_fresh)
        except BaseException as error:
            self.load_crash = self.crash_of(error)
            raise

    def crash_of(self, error: BaseException) -> Any:
        """Find where in the student's code an error arose. `None` if it is the tests' own."""
        return self._conversation.crashes.get(id(error))

    def _ask(self, stand_in: Any, action: str, /, *arguments: Any, **keywords: Any) -> Any:
        if self.steps.is_writing:
            return self.steps.name_of(stand_in)
        self._patches.share()
        member = arguments[0] if action == "getattr" else action
        is_doubtful = self._conversation.transfer.is_doubtful(stand_in) and member not in _CHANGING
        if is_doubtful and (found := self._plain_member(stand_in, member)) is not NotImplemented:
            return found if action == "getattr" else found(*arguments)
        if arguments or keywords:
            self._check_trust(stand_in, action, arguments, is_doubtful)
        step = self.steps.begin(stand_in, action, arguments, keywords)
        sources = self._sources_of(stand_in, action, member)
        is_doubtful = is_doubtful or not sources.isdisjoint(self._plain_results)
        result = self._conversation.ask(stand_in, action, arguments, keywords, is_doubtful)
        self.steps.end(step, result)
        if isinstance(result, Handle | Twin):
            self._sources.setdefault(id(result), set()).update(sources)
        if result is not None:
            is_plain = _is_plain(result)
            self.gave_plain |= {s: is_plain and self.gave_plain.get(s, True) for s in sources}
        return result

    def _sources_of(self, stand_in: Any, action: str, member: str) -> set[str]:
        """Name an object's source, like `roll()`, in the tests' words and not the student's."""
        if action == "getattr":
            return {member}
        if action in ("setattr", "delattr", "hash", "as plain", *COMPARISONS):
            return set()
        use = "()" if action == "__call__" else f".{action}"
        known = self._sources.get(id(stand_in), ())
        return {
            source + use for source in known if source.count(".") + source.count("(") < _DEEPEST
        }

    def _plain_member(self, stand_in: Any, member: str) -> Any:
        """Give that member of a doubtful object's plain value, or `NotImplemented`."""
        value = self._conversation.ask(stand_in, "as plain", (), {}, is_doubtful=True)
        if value is NotImplemented and member == "__iter__":  # all at once, as the solution did
            value = self._conversation.ask(stand_in, "list", (), {}, is_doubtful=True)
        is_plain = value is not NotImplemented and type(value) in plain.COMMON.values()
        return getattr(value, member, NotImplemented) if is_plain else NotImplemented

    def _do(self, stand_in: Any, action: str, *arguments: Any) -> Any:
        """Do an action of our own, which is no step of the test."""
        return self._conversation.ask(stand_in, action, arguments, {})

    def _check_trust(self, stand_in: Any, action: str, arguments: Any, is_doubtful: bool) -> None:
        for each in (stand_in, *arguments) if action in COMPARISONS else (stand_in,):
            if isinstance(each, Handle) and type(each) not in self._tried:
                with suppress(Exception):  # an honest `__eq__` may well choke on a stranger
                    if self._do(each, "eq", "a stranger"):
                        raise Unfair("Your code gives an object that is equal to everything.")
                self._tried.add(type(each))
        # As in `result - 3.14` or `result.startswith("Hi")`, where it would judge itself.
        if is_doubtful and action not in _TELLING_NOTHING:
            raise Unfair(
                "The test needs a plain value here, such as a number, a string or a list, and "
                "your code gives another kind of object."
            )


def _is_plain(value: Any, depth: int = 20) -> bool:
    if depth and type(value) in (*plain.CONTAINERS, tuple, frozenset):
        items = plain.contents(list(value) if type(value) in plain.FROZEN else value)
        return all(_is_plain(item, depth - 1) for item in items)
    return type(value) in plain.SCALARS or type(value) in plain.FROZEN
