"""One WebAssembly instance, and its line to another. Whatever comes out of it is untrusted."""

import json
import random
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any

import wasmtime

from classroom import limits
from classroom.guest.values import is_shallow, unpack
from classroom.results import STACK_FULL, STOPPED, TIME_UP, TOO_LARGE, Crash, Outcome
from classroom.sandbox.build import STACK_BYTES, component, engine
from classroom.sandbox.outside import Clock, Outside, linker, show

_FATAL = (TIME_UP, STOPPED, TOO_LARGE, "MemoryError", "TooMuchOutput", "TooMuchWaiting")
_PYTHON_MB = 38  # what it holds before any code runs
_LIMITS = (limits.PRINTED_CHARACTERS, limits.WAITING_SECONDS, limits.DISK_MB, limits.DISK_FILES)


class Instance:
    """An instance on a thread of its own, so that it can be interrupted or wait for another."""

    def __init__(self, store: wasmtime.Store, runner: ThreadPoolExecutor, outside: Outside) -> None:
        self._store, self._runner, self.outside = store, runner, outside
        self.inbox: SimpleQueue[str] = SimpleQueue()
        self.partner: Instance | None = None
        self.has_ended = False
        self.said_too_much = False
        self.crossings = 0
        self.listens_first = False
        self.saved = Outcome()
        """What it left before it was stopped. That counts only from the tests' instance."""
        handle = linker().instantiate(store, component()).get_func(store, "handle")
        assert handle is not None
        self._handle = handle

    def start(self, step: str, *arguments: Any) -> Future[Outcome]:
        """Begin one of the steps in `guest.main`."""
        request = json.dumps([step, arguments, _LIMITS], default=bytes.hex)
        return self._runner.submit(self._run, request)

    def _run(self, request: str) -> Outcome:
        show(self.outside, self._exchange, self._save)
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

    def _save(self, answer: str) -> None:
        self.saved = _read(answer)

    def _exchange(self, message: str) -> str:
        """Pass a message and the turn to the other side, so that the two never both wait."""
        self.said_too_much |= len(message) > limits.CROSSING_CHARACTERS
        if self.said_too_much or not (message or self.listens_first):
            self._hang_up()
        if not self.partner:
            return ""
        self.crossings += 1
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


@contextmanager
def fresh_instance(interruptions: int, seed: int | str, clock: Clock) -> Iterator[Instance]:
    """Start an instance, which stops once `interrupt` has been called this many times."""
    store = wasmtime.Store(engine())
    store.set_limits(memory_size=(limits.MEMORY_MB + _PYTHON_MB) * 2**20)
    store.set_epoch_deadline(interruptions)
    threading.stack_size(4 * STACK_BYTES)  # the main thread's may be smaller than the guest's
    try:
        with ThreadPoolExecutor(1) as runner:
            yield Instance(store, runner, Outside(clock, random.Random(seed)))
    finally:
        store.close()


def interrupt() -> None:
    """Count one interruption for all of this process's instances."""
    engine().increment_epoch()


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
