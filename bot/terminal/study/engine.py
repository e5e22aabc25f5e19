"""An engine that lasts for one command."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar

from bot.workers.engine import Engine
from bot.workers.pool import Pool

T = TypeVar("T")


class Runner(Protocol):
    """Gives the engine to some work, and waits for it."""

    def __call__(self, work: Callable[[Engine], Awaitable[T]]) -> T:
        """Raises whatever the work does."""


@contextmanager
def engine_runner() -> Iterator[Runner]:
    """The workers start with the first job, and end with the block."""
    engine = Engine(Pool("analyses", size=2, queue=2))

    def run(work: Callable[[Engine], Awaitable[T]]) -> T:
        async def wait() -> T:
            return await work(engine)

        return runner.run(wait())

    with asyncio.Runner() as runner:
        try:
            yield run
        finally:
            runner.run(engine.pool.retire())


async def print_progress(text: str) -> None:
    """Apart from the output, which may go to a file."""
    print(text, file=sys.stderr)
