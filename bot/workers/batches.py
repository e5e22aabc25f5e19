"""For work that takes minutes: its time limit, its two workers and its progress bar."""

import asyncio
from collections.abc import Callable, Coroutine

TIME_LIMIT = 12 * 60  # with one hung job on top, still inside Discord's 15 minutes
REPORT_EVERY = 3  # seconds


async def side_by_side(work: Callable[[], Coroutine[None, None, None]]) -> None:
    """Run `work` twice at once. If one fails, the other is stopped."""
    workers = [asyncio.create_task(work()) for _ in range(2)]
    try:
        await asyncio.gather(*workers)
    finally:
        for worker in workers:
            worker.cancel()


def progress_bar(doing: str, share: float) -> str:
    """`share` runs from 0 to 1."""
    filled = round(12 * share)
    return f"{doing} {'▰' * filled}{'▱' * (12 - filled)} {share:.0%}"
