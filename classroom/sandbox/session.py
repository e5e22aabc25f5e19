"""One file's run in a fresh sandbox. Whatever comes out of it is untrusted."""

import json
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from queue import SimpleQueue
from typing import Any

import wasmtime
from wasmtime.component import Linker

from classroom import limits
from classroom.guest.values import is_shallow, pack, unpack
from classroom.results import STACK_FULL, STOPPED, TIME_UP, TOO_LARGE, Crash, Outcome
from classroom.sandbox.build import STACK_BYTES, component, engine

_SECONDS_TO_REPORT = 1
_FATAL = (TIME_UP, STOPPED, TOO_LARGE, "MemoryError", "TooMuchOutput")


class _Instance:
    """It runs on a thread of its own, so that it can be interrupted, and can wait for another."""

    def __init__(self, store: wasmtime.Store, runner: ThreadPoolExecutor) -> None:
        self._store, self._runner = store, runner
        self.inbox: SimpleQueue[str] = SimpleQueue()
        self.partner: _Instance | None = None
        self.has_ended = False
        self.said_too_much = False
        self.listens_first = False
        linker = Linker(engine())
        with linker.root() as root:
            root.add_func("exchange", self._exchange)
        handle = linker.instantiate(store, component()).get_func(store, "handle")
        assert handle is not None
        self._handle = handle

    def start(self, step: str, *arguments: Any) -> Future[Outcome]:
        request = json.dumps([step, arguments, limits.PRINTED_CHARACTERS])
        return self._runner.submit(self._run, request)

    def _run(self, request: str) -> Outcome:
        try:
            answer = self._handle(self._store, request)
            self._handle.post_return(self._store)
        except (wasmtime.WasmtimeError, wasmtime.Trap) as trap:
            self.has_ended = True
            cause = str(trap).rpartition("wasm trap:")[2]
            kind = TIME_UP if "interrupt" in cause else STACK_FULL if "stack" in cause else STOPPED
            return Outcome(crash=Crash(kind))
        finally:
            self._hang_up()
        outcome = Outcome(crash=Crash(TOO_LARGE)) if self.said_too_much else _read(answer)
        self.has_ended = bool(outcome.crash and outcome.crash.kind in _FATAL)
        return outcome

    def _exchange(self, _: object, message: str) -> str:
        """Each call hands the turn over, so that the two can never both be waiting."""
        self.said_too_much |= len(message) > limits.CROSSING_CHARACTERS
        if self.said_too_much or not (message or self.listens_first):
            self._hang_up()
        if not self.partner:
            return ""
        if not self.listens_first:
            self.partner.inbox.put(message)
        self.listens_first = False
        if not (received := self.inbox.get()):
            self.partner = None
        return received

    def _hang_up(self) -> None:
        if partner := self.partner:
            self.partner = None
            partner.inbox.put("")


class Session:
    """One instance. A crash or a limit comes back in the `Outcome`, and is never raised."""

    def __init__(self, instance: _Instance, seconds: float) -> None:
        self._instance = instance
        self._deadline = time.process_time() + seconds

    @property
    def is_over(self) -> bool:
        """After a limit is hit, nothing more can run."""
        return self._instance.has_ended

    @property
    def seconds_left(self) -> float:
        """Of its processor time."""
        return self._deadline - time.process_time()

    def load(self, source: str) -> Outcome:
        """Run a file. The value lists the functions that it defines."""
        return self._ask("load", source, "solution")

    def call(self, function: str, arguments: Sequence[Any]) -> Outcome:
        """Call a function of the loaded file."""
        return self._ask("call", function, pack(arguments))

    def describe(self) -> Outcome:
        """The value holds what a loaded challenge file defines: its name, statement and cases."""
        return self._ask("describe")

    def run_program(self, source: str, typed: str) -> Outcome:
        """Run a file as a program. `guest.solution.run_program` says what the value holds."""
        return self._ask("run program", source, typed)

    def run_tests(
        self, source: str, suite: Mapping[str, Any], seed: int, *, only_count: bool
    ) -> Outcome:
        """Test a file from a second instance. `crash` tells if either broke off.

        `guest.testing.runner.run_tests` says what the value holds, if there is one.
        """
        # The tests outlast one interruption, to tell which call took all the time.
        with _instance(interruptions=2) as tests:
            tests.partner, self._instance.partner = self._instance, tests
            tests.listens_first = True
            serving = self._instance.start(
                "serve", source, suite["module"], suite["helper_modules"]
            )
            try:
                outcome = self._finish(tests.start("run tests", suite, seed, only_count))
            finally:
                engine().increment_epoch()
        crash = serving.result().crash
        has_hung_up = crash and crash.kind == "Gone"
        return replace(outcome, crash=outcome.crash or (Crash(STOPPED) if has_hung_up else crash))

    def _ask(self, step: str, *arguments: Any) -> Outcome:
        return self._finish(self._instance.start(step, *arguments))

    def _finish(self, running: Future[Outcome]) -> Outcome:
        try:
            _wait(running, self._deadline)
        finally:  # the time is up, or this process is told to stop
            while not running.done():
                engine().increment_epoch()
                _wait(running, time.process_time() + _SECONDS_TO_REPORT)
        return running.result()


def _wait(running: Future[Outcome], deadline: float) -> None:
    while time.process_time() < deadline and wait([running], 0.02).not_done:
        pass


@contextmanager
def _instance(interruptions: int) -> Iterator[_Instance]:
    store = wasmtime.Store(engine())
    store.set_limits(memory_size=limits.MEMORY_MB * 2**20)
    store.set_epoch_deadline(interruptions)
    threading.stack_size(4 * STACK_BYTES)  # the main thread's may be smaller than the guest's
    try:
        with ThreadPoolExecutor(1) as runner:
            yield _Instance(store, runner)
    finally:
        store.close()


@contextmanager
def session(
    seconds: float, seed: int = 0, helpers: Mapping[str, str] | None = None
) -> Iterator[Session]:
    """The limit is processor time, so that a busy machine fails nobody."""
    with _instance(interruptions=1) as instance:
        instance.start("set up", seed, helpers or {}).result()
        yield Session(instance, seconds)


def _read(answer: Any) -> Outcome:
    if len(answer) > limits.ANSWER_CHARACTERS:
        return Outcome(crash=Crash(TOO_LARGE))
    try:
        parts = json.loads(answer)
        printed = str(parts.get("printed", ""))
        if "error" in parts:
            return Outcome(None, printed, Crash.read(parts["error"]))
        value = unpack(parts["value"])
        return Outcome(value, printed) if is_shallow(value) else Outcome(crash=Crash(TOO_LARGE))
    except (ValueError, RecursionError):  # a number of thousands of digits, for one
        return Outcome(crash=Crash(TOO_LARGE))
    except (TypeError, KeyError, AttributeError, OverflowError):
        return Outcome(crash=Crash(STOPPED))
