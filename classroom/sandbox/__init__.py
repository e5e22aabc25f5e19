"""Real CPython inside WebAssembly, with no network, and no files or environment of the host.

The way in is through these two functions. They load wasmtime only when they are called, since
only a worker may load it, and some machines lack it.
"""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from classroom.sandbox.session import Session


def prepare() -> None:
    """Build the sandbox, unless it is in the cache. Raises `SandboxError` if it cannot be built."""
    from classroom.sandbox.build import component

    component()


def fresh_sandbox(
    seconds: float, seed: int = 0, helpers: Mapping[str, str] | None = None
) -> AbstractContextManager["Session"]:
    """Start an instance in which nothing has run, with this much processor time for all its work.

    `seed` starts `random`, and `helpers` are files that it can import, by path.
    """
    from classroom.sandbox.session import session

    return session(seconds, seed, helpers)
