"""Checks that the engine and the sandbox can run on this machine."""

import platform
import sys
from importlib.util import find_spec

from bot.core.errors import RefusalError

_NEWEST_FOR_THE_ENGINE = (3, 14)
# These read the disk, which no request should wait for.
_HAS_ENGINE = bool(find_spec("bgsage"))
_HAS_SANDBOX = all(map(find_spec, ("componentize_py", "pytest", "wasmtime")))
_PLATFORM = "" if _HAS_ENGINE and _HAS_SANDBOX else platform.platform()


class UnavailableError(RefusalError):
    """A part that cannot run here. The message is for users, and `cause` for the operator."""

    def __init__(self, part: str, cause: str) -> None:
        super().__init__(
            f"{part} cannot run on this bot's machine, so I cannot do that. Everything else works. "
            "`boardbot doctor` tells whoever runs the bot why."
        )
        self.cause = cause


def check_engine_installed() -> None:
    """Check for bgsage without importing it. Raises `UnavailableError` if it is missing."""
    if _HAS_ENGINE:
        return
    cause = _not_installed("bgsage", "x86-64 Linux (glibc 2.28), x64 Windows and macOS")
    if sys.version_info[:2] > _NEWEST_FOR_THE_ENGINE:
        cause += " It is not built for Python {}.{}, only up to {}.{}.".format(
            *sys.version_info[:2], *_NEWEST_FOR_THE_ENGINE
        )
    raise UnavailableError("The backgammon engine", cause)


def check_sandbox_installed() -> None:
    """Check for the sandbox's packages without importing them. Raises `UnavailableError`."""
    if not _HAS_SANDBOX:
        built_for = "64-bit Linux (glibc 2.28), x64 Windows and macOS"
        raise UnavailableError("The grader", _not_installed("The sandbox", built_for))


def _not_installed(name: str, built_for: str) -> str:
    return (
        f"{name} is not installed. `pip install .` adds it for standard CPython on {built_for}. "
        f"This is {_PLATFORM}."
    )
