"""What a test sees of one interaction with the loopback Discord."""

import asyncio
import re
import time
from dataclasses import dataclass, field

_NOTICES = ("…", "Working on it…")  # they come before a reply only when the machine is slow


@dataclass
class Exchange:
    """One interaction, and everything that the bot sent for it."""

    payload: dict
    started: float = field(default_factory=time.perf_counter)
    acknowledged_after: float | None = None
    callback: dict | None = None
    messages: list = field(default_factory=list)
    arrivals: list = field(default_factory=list)  # when each message came
    original: dict | None = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    async def message(self, containing="", seconds=30):
        """The newest reply that matches this pattern, once there is one."""
        try:
            async with asyncio.timeout(seconds):
                while True:
                    for message in reversed(self.messages):
                        text = message["content"]
                        if text not in _NOTICES and re.search(containing, text):
                            return message
                    self.changed.clear()
                    await self.changed.wait()
        except TimeoutError:
            seen = [message["content"] for message in self.messages]
            raise AssertionError(f"no message with {containing!r} among {seen}") from None

    @property
    def form(self):
        """The id of the form that was opened, and its fields' values."""
        data = self.callback["data"]
        fields = (label["component"] for label in data["components"])
        return data["custom_id"], {field["custom_id"]: field.get("value") for field in fields}
