"""What a casual game remembers, so that a move can be taken back."""

from dataclasses import dataclass, field, replace

from bot.storage.serializer import Stored


@dataclass(frozen=True)
class LastMove:
    """The way back to just before a player's latest move."""

    seat: int
    version: int
    """The game's version then. Controls hold it, so none can take back another move."""
    bookmark: str
    seconds_left: int | None
    """The time that the player still had, in a game with a limit."""


@dataclass(frozen=True)
class Takebacks(Stored):
    """A game's takebacks. Each move can be asked about once, which limits the pings."""

    moves: dict[int, LastMove] = field(default_factory=dict)
    """By seat, the move that it can still ask about."""
    asked: LastMove | None = None
    """The move that awaits the opponent's answer."""
    taken: LastMove | None = None
    """The move that has just been taken back."""
    refused: LastMove | None = None
    """The move whose takeback has just been refused."""
    count: int = 0

    def after(self, move: LastMove) -> "Takebacks":
        """Remember a move in place of its player's earlier one."""
        return replace(self, moves=self.moves | {move.seat: move})

    def asking(self, move: LastMove) -> "Takebacks":
        """Use up the one request for that move."""
        others = {seat: each for seat, each in self.moves.items() if seat != move.seat}
        return replace(self, moves=others, asked=move, refused=None)

    def taking(self, move: LastMove) -> "Takebacks":
        """Count a takeback. Nobody can go further back than that."""
        return Takebacks(taken=move, count=self.count + 1)

    def refusing(self) -> "Takebacks":
        """End the request with a no."""
        return replace(self, asked=None, refused=self.asked)

    def closed(self) -> "Takebacks":
        """End any request, and forget its outcome, since the game has gone on."""
        return Takebacks(self.moves, count=self.count)
