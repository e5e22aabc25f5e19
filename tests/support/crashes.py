"""Runs a function in a process that is killed half way, or whose disk is full."""

import os
import signal
import sys
from contextlib import chdir
from itertools import count

from tests.support.process import forks
from tests.support.shared import ROOT

KILLED, FAILED = 9, 3


def run_apart(fault, amount, function, *arguments):
    """Give `KILLED`, `FAILED` if the function raised, or else 0."""
    process = forks().Process(
        target=_run, args=(fault, amount, function, arguments, {**os.environ})
    )
    with chdir(ROOT):
        process.start()
    process.join()
    return KILLED if process.exitcode < 0 else process.exitcode


def killed_at_line(number):
    """Die before the storage package runs its line with that number, counting from 0."""
    lines = count()

    def trace(frame, event, _):
        if not frame.f_globals.get("__name__", "").startswith("bot.storage"):
            return None
        if event == "line" and next(lines) == number:
            signal.raise_signal(signal.SIGKILL)
        return trace

    sys.settrace(trace)


def disk_full_at(size):
    """Fail each write past that many bytes of a file."""
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def killed_at_byte(size):
    """Die in the middle of such a write."""
    disk_full_at(size)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)


def _run(fault, amount, function, arguments, environment):
    os.environ.clear()
    os.environ.update(environment)
    fault(amount)
    try:
        function(*arguments)
    except Exception:  # noqa: BLE001 - the test looks at what it has left
        os._exit(FAILED)
    os._exit(0)
