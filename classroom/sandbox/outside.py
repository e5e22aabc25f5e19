"""All that an instance can reach: a clock, random numbers, and its line to another instance.

WASI is not linked. A call for a socket, a stream or a file of the host stops the instance, and no
call can block it.
"""

import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace
from typing import Any

from wasmtime.component import Linker

from classroom.sandbox.build import component, engine

_BILLION = 10**9
_LONGEST_SKIP = 10**9 * _BILLION  # the time must fit in 64 bits
_MOST_RANDOM_BYTES = 256  # the C library asks for no more at once


class Clock:
    """The real date and time at its start, and from then on processor time and sleep.

    So a busy machine fails nobody's timed test, and a sleep holds up no other student.
    """

    def __init__(self) -> None:
        self._start = time.time_ns() - time.process_time_ns()
        self._slept = 0

    def read(self) -> int:
        """Give the nanoseconds since 1970."""
        return self._start + time.process_time_ns() + self._slept

    def sleep(self, nanoseconds: int) -> None:
        """Move on."""
        self._slept = min(self._slept + nanoseconds, _LONGEST_SKIP)


@dataclass(frozen=True)
class Outside:
    """One instance's clock and random numbers."""

    clock: Clock
    chance: random.Random


_running = threading.local()  # each instance has a thread of its own


def show(outside: Outside, exchange: Callable[[str], str], save: Callable[[str], None]) -> None:
    """Give these to the instance that runs on this thread."""
    vars(_running).update(vars(outside), exchange=exchange, save=save)


def _date(nanoseconds: int) -> SimpleNamespace:
    return SimpleNamespace(seconds=nanoseconds // _BILLION, nanoseconds=nanoseconds % _BILLION)


_WASI: dict[str, dict[str, Callable[..., Any]]] = {
    "wasi:cli/environment": {"get-environment": lambda _: [], "get-arguments": lambda _: []},
    "wasi:filesystem/preopens": {"get-directories": lambda _: []},
    "wasi:clocks/wall-clock": {
        "now": lambda _: _date(_running.clock.read()),
        "resolution": lambda _: _date(1),
    },
    "wasi:clocks/monotonic-clock": {
        "now": lambda _: _running.clock.read(),
        "resolution": lambda _: 1,
    },
    "wasi:random/random": {
        "get-random-bytes": lambda _, n: _running.chance.randbytes(min(n, _MOST_RANDOM_BYTES)),
        "get-random-u64": lambda _: _running.chance.getrandbits(64),
    },
}


@cache
def linker() -> Linker:
    """Give this process's one linker. Raises `SandboxError` as `component` does."""
    made = Linker(engine())
    made.allow_shadowing = True
    with made.root() as root:
        root.add_func("exchange", lambda _, message: _running.exchange(message))
        root.add_func("save", lambda _, answer: _running.save(answer))
        root.add_func("sleep", lambda _, nanoseconds: _running.clock.sleep(nanoseconds))
        for name in component().type.imports(engine()):
            if functions := _WASI.get(name.partition("@")[0]):
                with root.add_instance(name) as interface:
                    for function, answer in functions.items():
                        interface.add_func(function, answer)
    made.define_unknown_imports_as_traps(component())
    return made
