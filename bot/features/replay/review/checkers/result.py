"""What the review of a game has found, and how that is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from bot.storage.json_format import Fields, JsonFormat
from games.checkers.engine.analysis import Outcome
from games.checkers.engine.review import Mistake
from games.checkers.variants import Colour

_FORMAT = JsonFormat()
_OUTCOMES = ("made_outcome", "best_outcome")


@dataclass(frozen=True)
class GameReview:
    """The mistakes in the order of the game. `players` has the first mover first."""

    players: Mapping[Colour, str]
    mistakes: Sequence[Mistake]
    numbers: Sequence[int]
    """The file's number for each move."""
    depth: int
    """At the median."""
    remark: str = ""
    is_whole: bool = True

    def dump(self) -> str:
        """The JSON that is stored."""
        mistakes = [
            vars(mistake) | {name: getattr(mistake, name)._asdict() for name in _OUTCOMES}
            for mistake in self.mistakes
        ]
        return _FORMAT.write(asdict(self) | {"mistakes": mistakes})

    @classmethod
    def load(cls, stored: str) -> "GameReview":
        """From what `dump` gave, in any release so far."""
        fields = _FORMAT.read(stored)
        fields["players"] = {Colour(side): name for side, name in fields["players"].items()}
        fields["mistakes"] = [_mistake(each) for each in fields["mistakes"]]
        return cls(**fields)

    def number_of(self, mistake: Mistake) -> int:
        """As the file numbers that move."""
        return self.numbers[mistake.step - 1]

    def worst(self, side: Colour, most: int) -> list[Mistake]:
        """A side's costliest mistakes, in the order of the game."""
        own = sorted((m for m in self.mistakes if m.side is side), key=lambda m: -m.cost)
        return sorted(own[:most], key=lambda mistake: mistake.step)


def _mistake(fields: Fields) -> Mistake:
    fields |= {name: Outcome(**fields[name]) for name in _OUTCOMES}
    fields["side"] = Colour(fields["side"])
    return Mistake(**fields)
