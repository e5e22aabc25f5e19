"""The tests' way to the student's objects, and what keeps those honest."""

import operator
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from time import perf_counter
from typing import Any, NoReturn

from ..bridge import plain, reports
from ..bridge.actions import is_teachers
from ..bridge.conversation import Conversation
from ..bridge.handles import COMPARISONS, Handle, is_stand_in
from ..bridge.mirror import asks_for_identity, to_watch
from ..bridge.settings import LOGGING
from ..disk import DISK, HOME, File

CHANGES = "what it puts into a container"
"""One of the `plain_results`."""
_DEEPEST = 3
_CHANGING = """__setitem__ __delitem__ add append clear discard extend insert pop remove reverse
setdefault sort update""".split()  # noqa: SIM905
_TELLING_NOTHING = ("getattr", "__getitem__", "__format__", "__round__", *COMPARISONS)
_STOPWATCHES = {"time", "timeit"}
_LONGEST_CROSSING = 0.003  # seconds; more of the student's time than this cannot be talked away


class Unfair(BaseException):
    """An object that a check cannot trust. It is no `Exception`, so no test can expect it."""


def _use_disk(*arguments: Any) -> Any:
    if not all(
        type(each) in (*plain.SCALARS, bytes) or issubclass(type(each), File) for each in arguments
    ):
        raise TypeError("a path must be a string")  # a handle could change after it is checked
    return DISK.do(*arguments)


def _is_copy(value: Any) -> bool:
    return type(value) in (*plain.SCALARS, *plain.FROZEN, *plain.CONTAINERS)


class Student:
    """The gate through which every use of a student's object passes."""

    def __init__(self, suite: Mapping[str, Any], *, is_trial: bool) -> None:
        """Set up the gate. In a trial, the student is the teacher's solution."""
        self.conversation = Conversation(suite["helper_modules"], self._ask)
        self.before_each_use: Callable[[], None] = lambda: None
        self._gave_plain: dict[str, bool] = {}
        """By the name of a function or an attribute, whether all its results were plain."""
        self.compares_itself: bool = suite["compares_itself"]
        """Whether an object's own `==` decides against a plain value, as the solution's must."""
        self.on_the_bridge = 0.0
        """The seconds that crossing has taken, which no stopwatch should count."""
        self.missing = ""
        """The last name that the tests looked for in vain."""
        self.load_crash: Any = None
        """Why their file did not run, even if a test has caught that."""
        self.objection = ""
        """What was `Unfair` in this test, even if it has caught that."""
        self._is_trial, self._plain_results = is_trial, suite["plain_results"]
        self._path = f"{HOME}/{suite['path']}"
        self.conversation.transfer.doubts_changes = CHANGES in self._plain_results
        self._by_identity = any(map(asks_for_identity, suite["files"].values()))
        self._tried: set[type] = set()
        self._sources: dict[int, set[str]] = {}
        self._connect, self._run_file, self._run_script = self.conversation.wait("")

    def connect(self, words: Collection[str], helpers: Collection[str]) -> None:
        """Start to keep their interpreter in step with this one, for tests with these words."""
        in_step = to_watch(words, helpers), not _STOPWATCHES.isdisjoint(words), self._by_identity
        log = reports.log_here if any(word in words for word in LOGGING.split()) else None
        lent = (_use_disk, lambda *arguments: self._warn(*arguments), log)
        self.do(self._connect, "__call__", *lent, *in_step)
        self.conversation.keep_in_step(*in_step)

    def _warn(self, *arguments: Any) -> None:
        try:
            reports.warn_here(*arguments)
        except ResourceWarning:  # it comes from `__del__`, where no test could catch it
            self.objection = self.objection or "Your code leaves a file open. Use `with`."

    def plain_results(self) -> list[str]:
        """List what has given only plain values in a trial."""
        is_plain = self._gave_plain | {
            CHANGES: not self.conversation.transfer.has_changed_to_objects
        }
        return sorted(name for name in is_plain if is_plain[name] and self._is_trial)

    def begin(self) -> None:
        """Start a new test, or a new file of tests."""
        self.missing, self.load_crash, self.objection = "", None, ""

    def run_file(self, name: str, module: Any, given: Mapping[str, Any]) -> Any:
        """Run their file, in `module` or afresh with the variables `given`, and give its module.

        Raises whatever it raises.
        """
        try:
            return self._ask(self._run_file, "__call__", name, module, given)
        except BaseException as error:
            self.load_crash = self.crash_of(error)
            raise

    def run_script(self, arguments: Collection[str], typed: str) -> tuple[int, str, str]:
        """Run their file as a program. Give its status, its output and its errors."""
        status, output, errors = self.do(self._run_script, "__call__", tuple(arguments), typed)
        if (type(status), type(output), type(errors)) != (int, str, str):
            self.object_to("Your program's result cannot be read.")
        return status, output, errors

    def crash_of(self, error: BaseException) -> Any:
        """Find where in the student's code an error arose. `None` if it is the tests' own."""
        return self.conversation.crashes.get(id(error))

    def object_to(self, reason: str) -> NoReturn:
        """Fail the test, by raising `Unfair`."""
        self.objection = self.objection or reason
        raise Unfair(reason)

    def do(self, stand_in: Any, action: str, *arguments: Any) -> Any:
        """Do an action of our own, which is no step of the test."""
        return self.conversation.ask(stand_in, action, arguments, {})

    def _ask(self, stand_in: Any, action: str, /, *arguments: Any, **keywords: Any) -> Any:
        conversation = self.conversation
        self.before_each_use()
        started, before = conversation.is_timed and perf_counter(), self.on_the_bridge
        conversation.busy = 0
        try:
            return self._use(stand_in, action, arguments, keywords)
        finally:
            if started:
                extra = perf_counter() - started - conversation.busy
                self.on_the_bridge = max(self.on_the_bridge, before + min(extra, _LONGEST_CROSSING))
            if conversation.mirror and conversation.mirror.foreign and not conversation.answering:
                self.object_to(f"Your code replaces `{conversation.mirror.foreign.pop()}`.")

    def _use(self, stand_in: Any, action: str, arguments: Any, keywords: Any) -> Any:
        member = arguments[0] if action == "getattr" else action
        is_doubtful = self.conversation.transfer.is_doubtful(stand_in) and member not in _CHANGING
        if member == "co_filename":  # or `getsource` would show any file that they name
            return self._path
        if action in COMPARISONS:
            (other,) = arguments
            if is_doubtful and isinstance(other, Handle):
                other = self._as_plain(other, otherwise=other)
            if not isinstance(other, Handle):
                return self._compare(stand_in, action, other, is_doubtful)
        if is_doubtful and (found := self._plain_member(stand_in, member)) is not NotImplemented:
            if action != "getattr":
                return found(*arguments)
            self.do(stand_in, action, member)  # their object must have it too
            return found
        if arguments or keywords:
            self._check_trust(stand_in, action, arguments, is_doubtful)
        sources = self._sources_of(stand_in, action, member)
        is_doubtful = is_doubtful or not sources.isdisjoint(self._plain_results)
        result = self.conversation.ask(stand_in, action, arguments, keywords, is_doubtful)
        if is_stand_in(result):
            self._sources.setdefault(id(result), set()).update(sources)
        if result is not None and self._is_trial:
            is_plain = plain.is_plain(result)
            self._gave_plain |= {s: is_plain and self._gave_plain.get(s, True) for s in sources}
        return result

    def _compare(self, handle: Any, action: str, value: Any, is_doubtful: bool) -> Any:
        """Compare their object with a value of the tests. It must not give its own verdict."""
        ours = self._as_plain(handle, otherwise=NotImplemented)
        ours = ours if ours is NotImplemented else getattr(operator, action)(ours, value)
        own = type(handle).__own__
        has_own = action in own or (action == "__ne__" and "__eq__" in own)
        may_see = plain.is_plain(value) or type(value) is object or is_teachers(type(value))
        if is_doubtful or not has_own or not may_see:
            return ours
        self._check_trust(handle, action, (), is_doubtful=False)
        theirs = self.do(handle, action, value)
        expected = action == "__ne__" if ours is NotImplemented else ours
        if theirs is not NotImplemented and bool(theirs) != expected:
            self.compares_itself |= self._is_trial
            if not self.compares_itself:
                self.object_to(
                    f"Your `{action}` gives the wrong answer when it gets a {type(value).__name__}."
                )
        return theirs if self.compares_itself else ours

    def _sources_of(self, stand_in: Any, action: str, member: str) -> set[str]:
        """Name an object's source, like `roll()`, in the tests' words and not the student's."""
        if action == "getattr":
            return {member}
        if action in ("setattr", "delattr", "hash", *COMPARISONS):
            return set()
        use = "()" if action == "__call__" else f".{action}"
        known = self._sources.get(id(stand_in), ())
        return {
            source + use for source in known if source.count(".") + source.count("(") < _DEEPEST
        }

    def _plain_member(self, stand_in: Any, member: str) -> Any:
        """Give that member of a doubtful object's plain value, or `NotImplemented`."""
        if member in ("__repr__", "__str__", "__format__"):  # these show what it really is
            return NotImplemented
        value = self._as_plain(stand_in, otherwise=NotImplemented)
        if value is NotImplemented and member == "__iter__":  # all at once, as the solution did
            value = self.conversation.ask(stand_in, "list", (), {}, is_doubtful=True)
        return getattr(value, member, NotImplemented) if _is_copy(value) else NotImplemented

    def _as_plain(self, handle: Any, otherwise: Any) -> Any:
        value = self.conversation.ask(handle, "as plain", (), {}, is_doubtful=True)
        return value if _is_copy(value) else otherwise

    def _check_trust(self, stand_in: Any, action: str, arguments: Any, is_doubtful: bool) -> None:
        for each in (stand_in, *arguments) if action in COMPARISONS else (stand_in,):
            twin: Any = type(each)
            if isinstance(each, Handle) and twin not in self._tried:
                self._tried.add(twin)
                with suppress(Exception):  # an honest `__eq__` may well choke on a stranger
                    verdict = "__eq__" in twin.__own__ and self.do(each, "__eq__", "a stranger")
                    if verdict is not NotImplemented and verdict:
                        self._tried.remove(twin)
                        self.object_to("Your code gives an object that is equal to everything.")
        # As in `result - 3.14` or `result.startswith("Hi")`, where it would judge itself.
        if is_doubtful and action not in _TELLING_NOTHING:
            self.object_to(
                "The test needs a plain value here, such as a number, a string or a list, and "
                "your code gives another kind of object."
            )
