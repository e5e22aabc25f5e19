"""What a review has found, and how that is stored."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from bot.storage.json_format import Fields, JsonFormat
from games.backgammon.board import Side
from games.backgammon.match.review import Verdict

Source = Literal["engine", "xg", "outdated"]
"""An outdated review has searched less, has counted other decisions, and knows no luck."""


def _name_the_parts(old: list[Any]) -> Fields:
    """Format 1 is all lists, and in the oldest rows nothing is pending."""
    players, verdicts, remark, *pending = old
    names = ("game", "move", "side", "loss", "made", "best", "chance")
    return {
        "players": players,
        "verdicts": [dict(zip(names, verdict, strict=True)) for verdict in verdicts],
        "remark": remark,
        "pending": [{"game": game, "move": move} for game, move in pending[0]] if pending else [],
    }


def _name_the_source(old: Fields) -> Fields:
    return old | {"source": "outdated"}


_FORMAT = JsonFormat(upgrades=(_name_the_parts, _name_the_source))


@dataclass(frozen=True)
class Review:
    """The verdicts so far, and the players' names with White's first."""

    players: Sequence[str]
    verdicts: Sequence[Verdict]
    remark: str = ""
    pending: Sequence[tuple[int, int]] = ()
    """The game and the move of each turn that is still to be rated."""
    source: Source = "engine"

    @property
    def is_whole(self) -> bool:
        """Whether every turn that the engine can rate has been rated."""
        return not self.pending

    @property
    def has_match_chances(self) -> bool:
        """If not, only the chances in each game are known."""
        return any(verdict.match_chance is not None for verdict in self.verdicts)

    def dump(self) -> str:
        """The JSON that is stored."""
        pending = [{"game": game, "move": move} for game, move in self.pending]
        return _FORMAT.write(asdict(self) | {"pending": pending})

    @classmethod
    def load(cls, stored: str) -> "Review":
        """From what `dump` gave, in any release so far."""
        fields = _FORMAT.read(stored)
        verdicts = [Verdict(**each | {"side": Side(each["side"])}) for each in fields["verdicts"]]
        pending = [(turn["game"], turn["move"]) for turn in fields["pending"]]
        return cls(fields["players"], verdicts, fields["remark"], pending, fields["source"])

    def of(self, side: Side) -> list[Verdict]:
        """One side's verdicts, in the order of the match."""
        return [verdict for verdict in self.verdicts if verdict.side is side]
