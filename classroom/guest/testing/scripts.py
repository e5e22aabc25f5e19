"""`subprocess` for tests. The one program that they can start is the student's file."""

import io
import os
import re
import shlex
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import chdir
from pathlib import Path
from posixpath import abspath, basename
from typing import Any, NoReturn, Self
from unittest.mock import patch

from .student import Student

_PYTHON = re.compile(r"py(thon)?[\d.]*")  # python3.12
_SWITCH = re.compile(r"-[3BEIOSbdqsu]+")  # -u
_NO_SHEBANG = (126, "", "To run as a program, the file needs `#!/usr/bin/env python3` in line 1.\n")


class Scripts:
    """The starter of the student's file."""

    def __init__(self, student: Student, path: str, refuse: Callable[[str], NoReturn]) -> None:
        """Replace `Popen`. `refuse` is called with the reason for any other use of it."""
        self._student, self._path, self.refuse = student, path, refuse
        vars(subprocess)["Popen"] = type("Popen", (_Process,), {"scripts": self})
        vars(os)["system"] = lambda command: subprocess.call(command, shell=True) << 8

    def arguments(self, words: Sequence[str]) -> list[str]:
        """Give the `sys.argv` of a command that starts their file, or else refuse it."""
        rest = list(words)
        if rest and _PYTHON.fullmatch(basename(rest[0])):
            del rest[0]
            while rest and _SWITCH.fullmatch(rest[0]):
                del rest[0]
            if rest[:1] == ["-m"] and rest[1:]:
                rest[:2] = [rest[1].replace(".", "/") + ".py"]
        if not rest or abspath(rest[0]) != self._path:
            self.refuse(
                f"It starts `{shlex.join(words)[:60]}`. With `subprocess`, a test can start only "
                "the student's file."
            )
        return rest

    def run(
        self, words: Sequence[str], typed: str, environment: Mapping[str, str] | None
    ) -> tuple[int, str, str]:
        """Run their file to its end. Give its status, its output and its errors."""
        arguments = self.arguments(words)
        if len(arguments) == len(words) and not Path(self._path).read_bytes().startswith(b"#!"):
            return _NO_SHEBANG
        with patch.dict(os.environ, environment or {}, clear=environment is not None):
            return self._student.run_script(arguments, typed)


class _Process:
    """A `Popen` whose program runs, from start to end, when its result is first needed."""

    scripts: Scripts
    pid = 2

    def __init__(
        self,
        args: Any,
        *,
        stdin: Any = None,
        stdout: Any = None,
        stderr: Any = None,
        shell: bool = False,
        cwd: Any = None,
        env: Mapping[str, str] | None = None,
        **options: Any,
    ) -> None:
        self.args, self._env, self._folder = args, env, abspath(cwd or ".")
        self.returncode: int | None = None
        self._seconds = 0.0
        self._is_text = any(map(options.get, ("text", "universal_newlines", "encoding", "errors")))
        self._streams = {"<": stdin, ">": stdout, "2>": stderr}
        words = [args] if isinstance(args, str | bytes | os.PathLike) else args
        self._words = [os.fsdecode(word) for word in words]
        with chdir(self._folder):
            if shell:
                self._words = self._read_command(self._words[0])
            self.scripts.arguments(self._words)
        self._typed, self._output, self._errors = (
            _Pipe(self._check_waiting),
            bytearray(),
            bytearray(),
        )
        self.stdin = self._pipe(self._typed, stdin)
        self.stdout = self._pipe(_Pipe(self.wait, self._output), stdout)
        self.stderr = self._pipe(_Pipe(self.wait, self._errors), stderr)
        if subprocess.PIPE not in (stdin, stdout, stderr):  # nothing may ever wait for it
            self.wait()

    def _read_command(self, command: str) -> list[str]:
        """Split a shell's command into words, and take `< file` and `> file` out of it."""
        if re.search(r"\s2>&1\s*$", command):
            command, self._streams["2>"] = command.rpartition("2>&1")[0], subprocess.STDOUT
        lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        words, bare = [], re.sub(r"""(?s)'[^']*'|"(\\.|[^"\\])*"|\\.""", "", command)
        if re.search(r"[|&;`$*]|>>|<<|\d>", bare):
            self.scripts.refuse(f"It needs a shell for `{command[:60]}`, and there is none here.")
        for word in lexer:
            if word in ("<", ">") and word in bare:
                self._streams[word] = Path(next(lexer)).open("rb" if word == "<" else "wb", 0)  # noqa: SIM115
            else:
                words.append(word)
        return words

    def _pipe(self, pipe: "_Pipe", wanted: Any) -> Any:
        if wanted != subprocess.PIPE:
            return None
        if pipe is self._typed:
            return io.TextIOWrapper(pipe, "utf-8", write_through=True) if self._is_text else pipe
        buffered = io.BufferedReader(pipe)
        return io.TextIOWrapper(buffered, "utf-8") if self._is_text else buffered

    def _check_waiting(self) -> None:
        if self.returncode is not None:
            self.scripts.refuse(
                "It writes to a `subprocess` after it has read from it. Here a program must get "
                "all of its input first."
            )

    def wait(self, timeout: float | None = None) -> int:
        if self.returncode is None:
            self._run()
        if timeout is not None and self._seconds > timeout:
            raise subprocess.TimeoutExpired(self.args, timeout)
        assert self.returncode is not None
        return self.returncode

    poll = wait

    def _run(self) -> None:
        source, typed = self._streams["<"], bytes(self._typed.content)
        if hasattr(source, "read"):
            typed = os.fsencode(source.read())
        started = time.monotonic()
        with chdir(self._folder):
            found = self.scripts.run(self._words, typed.decode(errors="replace"), self._env)
        self._seconds = time.monotonic() - started
        self.returncode, output, errors = found
        if self._streams["2>"] == subprocess.STDOUT:
            output, errors = errors + output, ""  # the output would have waited in its buffer
        for text, sign, number, pipe in (
            (output, ">", 1, self._output),
            (errors, "2>", 2, self._errors),
        ):
            target = self._streams[sign]
            if target == subprocess.PIPE:
                pipe.extend(text.encode())
            elif text and target != subprocess.DEVNULL:
                number = target.fileno() if hasattr(target, "fileno") else target or number
                os.write(number, text.encode())

    def communicate(self, input: Any = None, timeout: float | None = None) -> tuple[Any, Any]:  # noqa: A002
        if input and self.stdin:
            self.stdin.write(input)
        self.wait(timeout)
        return self.stdout and self.stdout.read(), self.stderr and self.stderr.read()

    def terminate(self, *_: object) -> None:
        self.wait()

    kill = send_signal = __exit__ = terminate

    def __enter__(self) -> Self:
        return self


class _Pipe(io.RawIOBase):
    """One end of a pipe, which calls `before` at each use."""

    def __init__(self, before: Callable[[], object], content: bytearray | None = None) -> None:
        self._before, self.content = before, bytearray() if content is None else content

    def readable(self) -> bool:
        return True

    writable = readable

    def readinto(self, buffer: Any) -> int:
        self._before()
        size = min(len(buffer), len(self.content))
        buffer[:size], self.content[:size] = self.content[:size], b""
        return size

    def write(self, content: Any) -> int:
        self._before()
        self.content.extend(content)
        return len(content)
