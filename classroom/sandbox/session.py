"""One file's run in a fresh sandbox. Whatever comes out of it is untrusted."""

import json
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any

import wasmtime
from wasmtime.component import Linker

from classroom import limits
from classroom.handin import is_shallow
from classroom.results import STACK_FULL, STOPPED, TIME_UP, TOO_LARGE, Crash, Outcome
from classroom.sandbox.build import STACK_BYTES, component, engine


class Session:
    """One instance. A crash or a limit comes back in the `Outcome`, and is never raised."""

    def __init__(self, store: wasmtime.Store, runner: ThreadPoolExecutor, seconds: float) -> None:
        self._store, self._runner = store, runner
        handle = Linker(engine()).instantiate(store, component()).get_func(store, "handle")
        assert handle is not None
        self._handle = handle
        self._deadline = time.process_time() + seconds
        self.is_over = False
        """After a limit is hit, nothing more can run."""

    def load(self, source: str, seed: int = 0) -> Outcome:
        """Run a file. The value lists the functions that it defines."""
        return self._ask("load", source, seed)

    def call(self, function: str, arguments: Any) -> Outcome:
        """Call a function of the loaded file, with arguments that JSON can hold."""
        return self._ask("call", function, arguments)

    def describe(self) -> Outcome:
        """The value holds what a loaded challenge file defines: its name, statement and cases."""
        return self._ask("describe")

    def _ask(self, step: str, *arguments: Any) -> Outcome:
        try:
            answer = self._run(json.dumps([step, arguments, limits.PRINTED_CHARACTERS]))
        except (wasmtime.WasmtimeError, wasmtime.Trap) as trap:
            self.is_over = True
            cause = str(trap).rpartition("wasm trap:")[2]
            kind = TIME_UP if "interrupt" in cause else STACK_FULL if "stack" in cause else STOPPED
            return Outcome(crash=Crash(kind))
        outcome = _read(answer)
        if outcome.crash and outcome.crash.kind in ("MemoryError", "TooMuchOutput", TOO_LARGE):
            self.is_over = True
        return outcome

    def _run(self, request: str) -> Any:
        def call() -> Any:
            answer = self._handle(self._store, request)
            self._handle.post_return(self._store)
            return answer

        running = self._runner.submit(call)
        try:
            while time.process_time() < self._deadline and wait([running], 0.02).not_done:
                pass
        finally:  # the time is up, or this process is told to stop
            if not running.done():
                engine().increment_epoch()
        return running.result()


@contextmanager
def session(seconds: float) -> Iterator[Session]:
    """The limit is processor time, so that a busy machine fails nobody."""
    store = wasmtime.Store(engine())
    store.set_limits(memory_size=limits.MEMORY_MB * 2**20)
    store.set_epoch_deadline(1)
    threading.stack_size(4 * STACK_BYTES)  # the main thread's may be smaller than the guest's
    try:
        with ThreadPoolExecutor(1) as runner:
            yield Session(store, runner, seconds)
    finally:
        store.close()


def _read(answer: Any) -> Outcome:
    if len(answer) > limits.ANSWER_CHARACTERS:
        return Outcome(crash=Crash(TOO_LARGE))
    try:
        parts = json.loads(answer)
        if not is_shallow(parts):
            return Outcome(crash=Crash(TOO_LARGE))
        printed = str(parts.get("printed", ""))
        if "error" not in parts:
            return Outcome(parts["value"], printed)
        error = parts["error"]
        frames = tuple((int(line), str(name)) for line, name in error["frames"])
        return Outcome(None, printed, Crash(str(error["kind"]), str(error["text"]), frames))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError):
        return Outcome(crash=Crash(STOPPED))
