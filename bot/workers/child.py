"""A worker process: it makes the calls that arrive on its input until that input closes."""

import os
import pickle
import signal
import struct
import sys
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.workers.job import Report
from games.errors import InputError

HEADER = struct.Struct("!I")


@dataclass(frozen=True)
class StepsDone:
    """A report from a job that is still running."""

    done: int
    total: int


@dataclass(frozen=True)
class Done:
    """The value that a job has returned."""

    value: Any


@dataclass(frozen=True)
class Failed:
    """The end of a job that raised any other error, hung, or killed its worker."""

    details: str
    is_import_error: bool = False
    exit_status: int | None = None


Outcome = Done | InputError | Failed


def frame(message: object) -> bytes:
    """Encode a message for the pipe, in either direction: its length, then its pickle."""
    body = pickle.dumps(message)
    return HEADER.pack(len(body)) + body


def main() -> None:
    """Answer each request with any number of `StepsDone`, and then its `Outcome`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then stops us
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that a job clears up behind it
    if hasattr(os, "nice"):
        os.nice(10)  # the bot's own replies come first
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library that prints must not garble the answers

    def send(message: StepsDone | Outcome) -> None:
        try:
            answers.write(frame(message))
            answers.flush()
        except BrokenPipeError:
            os._exit(0)  # the bot is gone, and a normal exit would flush again

    try:
        while header := sys.stdin.buffer.read(HEADER.size):
            send(_run(sys.stdin.buffer.read(*HEADER.unpack(header)), send))
    except SystemExit:
        os._exit(1)  # a normal exit would wait for ever for a thread that the job was starting


def _run(request: bytes, send: Callable[[StepsDone], None]) -> Outcome:
    try:
        call, report_every = pickle.loads(request)
        report = [_reporter(send, report_every)] if call.takes_report else []
        return Done(call.function(*report, *call.arguments, **call.keywords))
    except InputError as error:
        return InputError(str(error))  # a subclass may not survive pickling
    except Exception as error:  # noqa: BLE001 - the bot logs it
        return Failed(traceback.format_exc(), isinstance(error, ImportError))


def _reporter(send: Callable[[StepsDone], None], every: float) -> Report:
    sent_at = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal sent_at
        if time.monotonic() - sent_at >= every:
            send(StepsDone(done, total))
            sent_at = time.monotonic()

    return report
