"""The answers to recent calls, so that no question is searched twice."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bot.workers.job import Call

T = TypeVar("T")

KEPT = 400  # answers, of about 10 KB


class Memory:
    """Keeps the answers that were asked for last. A failure is not kept."""

    def __init__(self) -> None:
        self._answers: OrderedDict[Hashable, Any] = OrderedDict()
        self._asking: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def answer(self, call: Call[T], work_out: Callable[[], Awaitable[T]]) -> T:
        """Whoever asks while the same call is under way waits for that one."""
        key = (call.function, call.arguments, tuple(call.keywords.items()))
        async with self._asking.setdefault(key, asyncio.Lock()):
            answer: T = self._answers.pop(key) if key in self._answers else await work_out()
            self._answers[key] = answer
            if len(self._answers) > KEPT:
                self._answers.popitem(last=False)
            return answer
