"""Questions and answers between the two instances, which strictly take turns.

While one side waits for its answer, it answers the other's questions. That is how a student's code
calls a function that a test gave it.
"""

import json
import sys
from collections.abc import Collection
from typing import Any

import wit_world

from .. import console
from ..files import crash
from .actions import guard, perform
from .handles import Ask
from .transfer import Transfer


class Gone(BaseException):
    """The end of the other side. It is no `Exception`, so that no test can expect it."""


class Conversation:
    """One side of the conversation."""

    def __init__(self, helpers: Collection[str], tests_ask: Ask | None = None) -> None:
        """Set up one side. The tests' side gives `tests_ask`, through which all its handles go."""
        self._is_tests = tests_ask is not None
        self.transfer = Transfer(tests_ask or self._ask, helpers, is_guarded=self._is_tests)
        self.crashes: dict[int, Any] = {}
        """Where in the student's code each exception arose, by its `id`."""

    def ask(
        self, stand_in: Any, action: str, arguments: Any, keywords: Any, is_doubtful: bool = False
    ) -> Any:
        """Have the other side do it. Raises what it raises there, or `Gone`."""
        question = (self.transfer.number_of(stand_in), action, arguments, (*keywords.items(),))
        return self.wait(self._message("question", question), arguments, is_doubtful)

    def wait(self, message: str, arguments: Any = (), is_doubtful: bool = False) -> Any:
        """Send a message, and answer questions until an answer comes. Raises `Gone` if none can."""
        while received := wit_world.exchange(message):
            kind, packed, output, errors, where = json.loads(received)
            value = self.transfer.unpack(packed, is_doubtful=is_doubtful and kind == "answer")
            sys.stdout.write(output)
            sys.stderr.write(errors)
            if kind == "answer":
                return value
            if kind == "argument":
                return arguments[value]
            if kind == "raised":
                self.crashes.setdefault(id(value), where)
                value.__traceback__ = None
                raise value
            message = self._answer(*value)
        raise Gone

    def greet(self, *lent: Any) -> None:
        """Open the student's side with what the tests start from, and then only answer."""
        self.wait(self._message("answer", lent))

    def _ask(self, stand_in: Any, action: str, /, *arguments: Any, **keywords: Any) -> Any:
        return self.ask(stand_in, action, arguments, keywords)

    def _answer(self, number: int, action: str, arguments: Any, keywords: Any) -> str:
        try:
            target = self.transfer.lent(number)
            if self._is_tests:
                guard(target, action, arguments)
            value = perform(target, action, arguments, dict(keywords))
        except (Gone, MemoryError, console.TooMuchOutput):
            raise
        except BaseException as error:  # noqa: BLE001 - a test may expect sys.exit()
            return self._message("raised", error, None if self._is_tests else crash(error))
        for index, argument in enumerate(arguments):
            # A copy would not be the asker's very tuple. `None` may stand for a traceback.
            if value is argument is not None:
                return self._message("argument", index)
        return self._message("answer", value)

    def _message(self, kind: str, value: Any, where: Any = None) -> str:
        printed = ("", "") if self._is_tests else (console.OUTPUT.take(), console.ERRORS.take())
        packed = self.transfer.pack(value, starts_a_call=self._is_tests and kind == "question")
        return json.dumps([kind, packed, *printed, where], separators=(",", ":"))
