"""The screen that code prints to, and the keyboard that it reads."""

import io
import sys
from typing import Any, NoReturn


class TooMuchOutput(BaseException):
    """Output past the limit. It is no `Exception`, so that `except Exception` cannot catch it."""


class NoKeyboardError(EOFError):
    """A call of `input()` where nothing is typed."""


class Screen(io.RawIOBase):
    """A record of what is written to `stream`, both with and without the prompts of `input()`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.stream = io.TextIOWrapper(
            self,
            encoding="utf-8",
            errors="backslashreplace",
            write_through=True,
        )
        self.limit = 0
        self.is_prompting = False
        self.is_piped = False
        """Whether a script is running, whose output goes to `subprocess` when it has ended."""
        self.echoes = False
        """Whether it shows what `input()` reads, as a terminal does."""
        self._parts: list[tuple[str, bool]] = []
        self.so_far = 0
        """How much of the limit is used. Whoever begins a call sets it back."""

    def writable(self) -> bool:
        """Allow writing."""
        return True

    def close(self) -> None:
        """Stay open, so that a program which closes `sys.stdout` is still flushed."""

    def write(self, content: Any) -> int:
        """Record output. Raises `TooMuchOutput` past the limit."""
        text = bytes(content).decode(errors="replace")
        if self.so_far < self.limit:
            self._parts.append((text[: self.limit - self.so_far], self.is_prompting))
        self.so_far += len(text)
        if self.so_far > self.limit:
            raise TooMuchOutput
        return len(content)

    def without_prompts(self) -> str:
        """Give the output so far, without the prompts."""
        return "".join(text for text, is_prompt in self._parts if not is_prompt)

    def take(self) -> str:
        """Give the output so far, and clear it."""
        parts, self._parts = self._parts, []
        return "".join(text for text, _ in parts)


OUTPUT, ERRORS = Screen("<stdout>"), Screen("<stderr>")
_NO_KEYBOARD = io.StringIO()


def connect(typed: str | None = None) -> None:
    """Put the standard streams in place, with `typed` waiting to be read."""
    sys.stdout, sys.stderr = OUTPUT.stream, ERRORS.stream
    sys.stdin = _NO_KEYBOARD
    if typed is not None:
        keyboard = io.BytesIO(typed.encode())
        keyboard.name = "<stdin>"
        sys.stdin = io.TextIOWrapper(keyboard, encoding="utf-8")
    vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)


def read_line(prompt: object = "") -> str:
    """Act as `input()`.

    Raises `EOFError` after the last line, and `NoKeyboardError` with no input.
    """
    if sys.stdin is _NO_KEYBOARD:
        no_keyboard()
    sys.stdout.flush()
    OUTPUT.is_prompting = True
    try:
        sys.stdout.write(str(prompt))
        sys.stdout.flush()
    finally:
        OUTPUT.is_prompting = False
    if not (line := sys.stdin.readline()):
        raise EOFError("EOF when reading a line")
    if OUTPUT.echoes:
        print(line.removesuffix("\n"))
    return line.removesuffix("\n")


def no_keyboard(*_: object) -> NoReturn:
    """Raise `NoKeyboardError`."""
    raise NoKeyboardError("input() has no keyboard here. Use your function's arguments.")


def take_printed() -> str:
    """Give the start of the output so far, for feedback, and clear it."""
    return (OUTPUT.take() + ERRORS.take())[:1000]
