"""Questions and answers between the two instances, which strictly take turns.

While one side waits for its answer, it answers the other's questions. That is how a student's code
calls a function that a test gave it.
"""

import gc
import sys
from collections.abc import Callable, Collection
from json import dumps, loads
from time import perf_counter
from typing import Any

import wit_world

from .. import console
from ..files import crash
from ..machine import SLEEP, TooMuchWaiting
from .actions import guard, perform
from .handles import Ask
from .mirror import Mirror, Watched
from .transfer import Transfer


class Gone(BaseException):
    """The end of the other side. It is no `Exception`, so that no test can expect it."""


class Conversation:
    """One side of the conversation."""

    def __init__(self, helpers: Collection[str], tests_ask: Ask | None = None) -> None:
        """Set up one side. The tests' side gives `tests_ask`, through which all its handles go."""
        self._is_tests, self._helpers = tests_ask is not None, helpers
        self.transfer = Transfer(tests_ask or self._ask, helpers, is_guarded=self._is_tests)
        self.mirror: Mirror | None = None
        self.crashes: dict[int, Any] = {}
        """Where in the student's code each exception arose, by its `id`."""
        self.answering = 0
        """How many of the other side's questions are being answered."""
        self.has_ended = False
        self.overhear: Callable[[str, str], None] = lambda sent, received: None
        self.is_timed = False
        self.busy = 0.0
        """The seconds that the last answer took the other side, as it says, if `is_timed`."""

    def keep_in_step(self, watched: Watched, is_timed: bool, by_identity: bool) -> None:
        """Start the mirror. Both sides must get the same arguments."""
        self.mirror = Mirror(watched, self._helpers, is_tests=self._is_tests)
        self.transfer.watched, self.transfer.keeps_identity = self.mirror.modules, by_identity
        self.is_timed = is_timed

    def ask(
        self, stand_in: Any, action: str, arguments: Any, keywords: Any, is_doubtful: bool = False
    ) -> Any:
        """Have the other side do it. Raises what it raises there, or `Gone`."""
        question = (self.transfer.number_of(stand_in), action, arguments, (*keywords.items(),))
        return self.wait(self._message("question", question), arguments, is_doubtful)

    def wait(self, message: str, arguments: Any = (), is_doubtful: bool = False) -> Any:
        """Send a message, and answer questions until an answer comes. Raises `Gone` if none can."""
        is_telling = True
        while received := wit_world.exchange(message):
            self.overhear(message if is_telling else "", received)
            kind, packed, output, errors, where, busy = loads(received)
            value, changes = self.transfer.unpack(
                packed, is_doubtful=is_doubtful and kind == "answer"
            )
            if self.mirror:
                self.mirror.apply(changes)
            for stream, text in ((sys.stdout, output), (sys.stderr, errors)):
                if text:
                    stream.write(text)
            self.busy = float(busy)
            if kind == "answer":
                return value
            if kind == "argument":
                return arguments[value]
            if kind == "raised":
                self.crashes.setdefault(id(value), where)
                value.__traceback__ = None
                raise value
            message = self._answer(*value)
            is_telling = not message.startswith('["raised"')  # an error repeats what was asked
        self.has_ended = True
        raise Gone

    def greet(self, *lent: Any) -> None:
        """Open the student's side with what the tests start from, and then only answer."""
        self.wait(self._message("answer", lent))

    def _ask(self, stand_in: Any, action: str, /, *arguments: Any, **keywords: Any) -> Any:
        return self.ask(stand_in, action, arguments, keywords)

    def _answer(self, number: int, action: str, arguments: Any, keywords: Any) -> str:
        if not (self._is_tests or self.answering):
            SLEEP.so_far = console.OUTPUT.so_far = console.ERRORS.so_far = 0
        self.answering += 1
        started = self.is_timed and perf_counter()
        kind, where = "answer", None
        try:
            target, keywords = self.transfer.lent(number), dict(keywords)
            if self._is_tests:
                guard(target, action, arguments, keywords)
            value = perform(target, action, arguments, keywords)
        except (Gone, MemoryError, console.TooMuchOutput, TooMuchWaiting):
            raise
        except BaseException as error:  # noqa: BLE001 - a test may expect sys.exit()
            kind, value, where = "raised", error, None if self._is_tests else crash(error)
        finally:
            self.answering -= 1
        busy = started and perf_counter() - started
        for index, argument in enumerate(arguments if kind == "answer" else ()):
            if value is argument is not None:  # a copy would not be the asker's very tuple
                return self._message("argument", index, None, busy)
        return self._message(kind, value, where, busy)

    def _message(self, kind: str, value: Any, where: Any = None, busy: float = 0) -> str:
        keeps = self._is_tests or console.OUTPUT.is_piped
        printed = ("", "") if keeps else (console.OUTPUT.take(), console.ERRORS.take())
        was_collecting = gc.isenabled()
        gc.disable()  # a file that is collected would send a message in the middle of this one
        try:
            packed = self.transfer.pack(value, self.mirror.changes() if self.mirror else ())
            return dumps([kind, packed, *printed, where, busy], separators=(",", ":"))
        finally:
            if was_collecting:
                gc.enable()
