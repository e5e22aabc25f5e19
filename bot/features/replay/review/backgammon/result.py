"""What a review has found, and how that is stored."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from bot.storage.json_format import JsonFormat
from games.backgammon.board import Side
from games.backgammon.match.review import Verdict

Source = Literal["engine", "xg", "outdated"]
"""An outdated review has searched less, has counted other decisions, and knows no luck."""

_FORMAT = JsonFormat()


@dataclass(frozen=True)
class Review:
    """The verdicts so far, and the players' names with White's first."""

    players: Sequence[str]
    verdicts: Sequence[Verdict]
    numbers: Sequence[Sequence[int]]
    """Each game's `Game.numbers`, by which readers know its turns."""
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
        """From what `dump` gave."""
        fields = _FORMAT.read(stored)
        verdicts = [Verdict(**each | {"side": Side(each["side"])}) for each in fields["verdicts"]]
        pending = [(turn["game"], turn["move"]) for turn in fields["pending"]]
        fields.update(verdicts=verdicts, pending=pending)
        return cls(**fields)

    def of(self, side: Side) -> list[Verdict]:
        """One side's verdicts, in the order of the match."""
        return [verdict for verdict in self.verdicts if verdict.side is side]
