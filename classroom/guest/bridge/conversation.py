"""Questions and answers between the two instances, which strictly take turns.

While one side waits for its answer, it answers the other's questions. That is how a student's code
calls a function that a test gave it.
"""

import builtins
import json
import random
import sys
import time
from collections.abc import Collection
from types import ModuleType
from typing import Any

import wit_world

from .. import console
from ..files import crash
from .actions import guard, perform
from .crossing import Crossing
from .handles import Ask


class Gone(BaseException):
    """The other side has ended. Not an `Exception`, so that no test can expect it."""


class Conversation:
    """One side of it."""

    def __init__(self, helpers: Collection[str], tests_ask: Ask | None = None) -> None:
        """The tests' side gives `tests_ask`, through which all its handles then go."""
        self._is_tests = tests_ask is not None
        self.crossing = Crossing(tests_ask or self._ask, helpers, is_guarded=self._is_tests)
        self.crashes: dict[int, Any] = {}
        """Where in the student's code each exception arose, by its `id`."""
        self._open_questions = 0

    def ask(
        self, stand_in: Any, action: str, arguments: Any, keywords: Any, is_doubtful: bool = False
    ) -> Any:
        """Have the other side do it. Raises what it raises there, or `Gone`."""
        self._forget_between_questions()
        self._open_questions += 1
        try:
            question = (self.crossing.number_of(stand_in), action, arguments, (*keywords.items(),))
            return self.wait(self._message("question", question), is_doubtful)
        finally:
            self._open_questions -= 1

    def wait(self, message: str, is_doubtful: bool = False) -> Any:
        """Send a message, and answer questions until an answer comes. Raises `Gone` if none can."""
        while received := wit_world.exchange(message):
            kind, packed, output, errors, where = json.loads(received)
            if kind == "question":
                self._forget_between_questions()
            value = self.crossing.unpack(packed, is_doubtful=is_doubtful and kind == "answer")
            sys.stdout.write(output)
            sys.stderr.write(errors)
            if kind == "answer":
                return value
            if kind == "raised":
                self.crashes.setdefault(id(value), where)
                value.__traceback__ = None
                raise value
            message = self._answer(*value)
        raise Gone

    def greet(self, *lent: Any) -> None:
        """The student's side opens with what the tests start from, and then only answers."""
        self.wait(self._message("answer", lent))

    def _ask(self, stand_in: Any, action: str, /, *arguments: Any, **keywords: Any) -> Any:
        return self.ask(stand_in, action, arguments, keywords)

    def _forget_between_questions(self) -> None:
        if not self._open_questions:
            self.crossing.forget_old_containers()

    def _answer(self, number: int, action: str, arguments: Any, keywords: Any) -> str:
        self._open_questions += 1
        try:
            target = self.crossing.lent(number)
            if self._is_tests:
                guard(target, action, arguments)
            value = perform(target, action, arguments, dict(keywords))
        except (Gone, MemoryError, console.TooMuchOutput):
            raise
        except BaseException as error:  # noqa: BLE001 - a test may expect sys.exit()
            return self._message("raised", error, None if self._is_tests else crash(error))
        finally:
            self._open_questions -= 1
        return self._message("answer", value)

    def _message(self, kind: str, value: Any, where: Any = None) -> str:
        printed = ("", "") if self._is_tests else (console.OUTPUT.take(), console.ERRORS.take())
        return json.dumps([kind, self.crossing.pack(value), *printed, where], separators=(",", ":"))


def serve(module: ModuleType, helpers: Collection[str]) -> None:
    """Answer the tests' questions about the student's module. Raises `Gone` when they are done."""
    Conversation(helpers).greet(module, builtins, random, sys, time)
