"""One file's run in a fresh sandbox, within its time."""

import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from classroom.guest.values import pack
from classroom.results import STOPPED, TIME_UP, Crash, Outcome
from classroom.sandbox.instance import Instance, fresh_instance, interrupt
from classroom.sandbox.outside import Clock

_SECONDS_TO_REPORT, _LOOK_EVERY = 1, 0.02
_CROSSING_SECONDS, _MOST_CROSSING_SECONDS = 0.0005, 8  # the bridge's time is not the student's


class Session:
    """One instance. A crash or a limit comes back in the `Outcome`, and is never raised."""

    def __init__(self, instance: Instance, seconds: float) -> None:
        self._instance = instance
        self._deadline = time.process_time() + seconds

    @property
    def is_over(self) -> bool:
        """Whether a limit was hit, after which nothing more can run."""
        return self._instance.has_ended

    @property
    def seconds_left(self) -> float:
        """The processor time that is left."""
        crossing = min(self._instance.crossings * _CROSSING_SECONDS, _MOST_CROSSING_SECONDS)
        return self._deadline + crossing - time.process_time()

    def load(self, source: str) -> Outcome:
        """Run a file. The value lists the functions that it defines."""
        return self._ask("load", source)

    def call(self, function: str, arguments: Sequence[Any], seconds: float = 0) -> Outcome:
        """Call a function of the loaded file. With `seconds`, the call has a limit of its own."""
        if seconds:
            self._deadline = time.process_time() + seconds
        outcome = self._ask("call", function, pack(arguments))
        if seconds and self.seconds_left <= 0:
            # It may have slipped past an interruption, which would now stop its opponent.
            self._instance.has_ended = True
            return Outcome(printed=outcome.printed, crash=outcome.crash or Crash(TIME_UP))
        return outcome

    def describe(self) -> Outcome:
        """Ask a loaded challenge file for its name, statement and cases."""
        return self._ask("describe")

    def run_program(self, source: str, typed: str) -> Outcome:
        """Run a file as a program. `guest.solution.run_program` describes the value."""
        return self._ask("run program", source, typed)

    def try_out(
        self, source: str, path: str, data: Mapping[str, bytes], typed: str, call: str
    ) -> Outcome:
        """Run a file as a program, or with the lines of `call`. The value is what it printed."""
        return self._ask("try out", source, path, data, typed, call)

    def run_tests(self, source: str, suite: Mapping[str, Any], seed: int, purpose: str) -> Outcome:
        """Test a file from a second instance. `crash` tells if either broke off.

        `guest.testing.runner.run_tests` says what the value holds, if there is one.
        """
        # The tests outlast one interruption, to tell which call took all the time.
        with fresh_instance(2, f"tests {seed}", self._instance.outside.clock) as tests:
            tests.partner, self._instance.partner = self._instance, tests
            tests.listens_first = True
            serving = self._instance.start("serve", source, suite["path"], suite["helper_modules"])
            try:
                outcome = self._finish(tests.start("run tests", source, suite, purpose))
            finally:
                interrupt()
        if outcome.value is None:  # a hidden test must not take the visible results with it
            outcome = replace(outcome, value=tests.saved.value)
        crash = serving.result().crash
        has_hung_up = crash and crash.kind == "Gone"
        return replace(outcome, crash=outcome.crash or (Crash(STOPPED) if has_hung_up else crash))

    def _ask(self, step: str, *arguments: Any) -> Outcome:
        return self._finish(self._instance.start(step, *arguments))

    def _finish(self, running: Future[Outcome]) -> Outcome:
        try:
            while self.seconds_left > 0 and wait([running], _LOOK_EVERY).not_done:
                pass
        finally:  # the time is up, or this process is told to stop
            while not running.done():
                interrupt()
                end = time.process_time() + _SECONDS_TO_REPORT
                while time.process_time() < end and wait([running], _LOOK_EVERY).not_done:
                    pass
        return running.result()


@contextmanager
def session(
    seconds: float, seed: int = 0, helpers: Mapping[str, str] | None = None
) -> Iterator[Session]:
    """Open a session. Its limit is processor time, so that a busy machine fails nobody."""
    with fresh_instance(1, seed, Clock()) as instance:
        instance.start("set up", seed, helpers or {}).result()
        yield Session(instance, seconds)
