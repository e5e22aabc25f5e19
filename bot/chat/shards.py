"""Which servers this process answers, and whether it can hear them."""

from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, true

_ID_TIME = 2**22  # a server's shard follows from the time in its ID


@dataclass(frozen=True)
class Shards:
    """With no `ids`, the process has them all."""

    count: int = 1
    ids: tuple[int, ...] = ()
    away: set[int] = field(default_factory=set)
    """Those that have lost their connection to Discord."""

    @property
    def name(self) -> str:
        """The same for the process that takes this one's place."""
        return f"{sorted(self.ids)} of {self.count}" if self.ids else "all"

    def include(self, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
        """A condition for the rows of these shards' servers."""
        return (guild_id // _ID_TIME % self.count).in_(self.ids) if self.ids else true()
