"""GNU Backgammon as a separate program: an oracle for tests and a baseline for benchmarks."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest

PROGRAM = shutil.which("gnubg") or shutil.which("/usr/games/gnubg")
needs_gnubg = pytest.mark.skipif(not PROGRAM, reason="needs the gnubg program")
_DONE = "Unknown keyword `finished'"


@contextmanager
def gnubg(*settings):
    """Gives a function that runs commands and returns what they printed."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [PROGRAM, "-t", "-q", "-r"], stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, text=True
    ) as process:

        def run(*commands):
            process.stdin.write("\n".join([*commands, "finished", ""]))
            process.stdin.flush()
            lines = []
            while _DONE not in (line := process.stdout.readline()):
                assert line, f"gnubg ended: {''.join(lines)}"
                lines.append(line)
            return "".join(lines)

        try:
            run("set confirm save off", "set confirm new off", "set display off", *settings)
            yield run
        finally:
            process.kill()
