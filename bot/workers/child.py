"""A worker process: it calls the functions that arrive on its input until that input closes."""

import os
import pickle
import pkgutil
import signal
import struct
import sys
import traceback
from typing import Any

from games.errors import InputError

HEADER = struct.Struct("!I")


def frame(message: Any) -> bytes:
    body = pickle.dumps(message)
    return HEADER.pack(len(body)) + body


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then stops us
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that a job clears up behind it
    if hasattr(os, "nice"):
        os.nice(10)  # the bot's own replies come first
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library that prints must not garble the answers
    while header := sys.stdin.buffer.read(HEADER.size):
        name, arguments = pickle.loads(sys.stdin.buffer.read(*HEADER.unpack(header)))
        try:
            answers.write(frame(_run(name, arguments)))
            answers.flush()
        except BrokenPipeError:
            os._exit(0)  # the bot is gone, and a normal exit would flush again


def _run(name: str, arguments: tuple[Any, ...]) -> tuple[str, Any]:
    try:
        return "done", pkgutil.resolve_name(name)(*arguments)
    except InputError as error:
        return "refused", str(error)
    except Exception:  # noqa: BLE001 - the bot logs it
        return "failed", traceback.format_exc()
