"""`await` across the bridge. Each side has its own event loop, and the two take turns."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

_LONGEST_PAUSE = 0.01  # what it waits for may come from this side
_coroutines: dict[int, Coroutine[Any, Any, Any]] = {}
_tasks: dict[int, asyncio.Future[Any]] = {}
_loops: list[Any] = []


def coroutine_for(handle: Any, ask: Callable[..., Any]) -> Coroutine[Any, Any, Any]:
    """Give the coroutine on this side that waits for the handle's on the other."""

    async def wait() -> Any:
        while (pause := ask(handle, "advance")) is not None:
            try:
                await asyncio.sleep(pause)
            except asyncio.CancelledError:  # it may clean up, or even carry on
                ask(handle, "cancel")
        del _coroutines[id(handle)]
        return ask(handle, "outcome")

    if id(handle) not in _coroutines:
        _coroutines[id(handle)] = wait()
    return _coroutines[id(handle)]


def advance(awaitable: Any) -> float | None:
    """Let it run a little. Give the seconds until it can go on, or `None` once it has ended."""
    if not _loops:
        _loops.append(asyncio.new_event_loop())
    loop = asyncio._get_running_loop() or _loops[0]
    if id(awaitable) not in _tasks:
        _tasks[id(awaitable)] = asyncio.ensure_future(awaitable, loop=loop)
    if not loop.is_running():
        loop.stop()  # after one round
        loop.run_forever()
    if _tasks[id(awaitable)].done():
        return None
    pauses = (timer.when() - loop.time() for timer in vars(loop)["_scheduled"])
    return 0 if vars(loop)["_ready"] else max(0, min([_LONGEST_PAUSE, *pauses]))


def cancel(awaitable: Any) -> None:
    """Cancel what `advance` has started."""
    _tasks[id(awaitable)].cancel()


def outcome(awaitable: Any) -> Any:
    """Give its result, or raise what it raised."""
    return _tasks.pop(id(awaitable)).result()
