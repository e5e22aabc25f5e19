"""The one move generator, which works on tallies. The rules and the search both use it."""

from functools import cache
from typing import NamedTuple

from games.checkers.generator.flying_kings import FlyingKings
from games.checkers.generator.tally import KINGS_AT, Hop, Path, Piece, Route, tallies
from games.checkers.variants import Colour, Variant


class _Jump(NamedTuple):
    flag: int
    path: Path
    victims_crown: int
    """The bit of a tally that says whether the piece that is jumped is a king."""
    taking_man: int
    taking_king: int
    onward: int
    """The flags of the jumps that the piece could make next."""
    crowning: int


class MoveGenerator:
    """One side's moves in one variant. `generator` keeps one for each."""

    def __init__(self, variant: Variant, colour: Colour) -> None:
        self._variant, self._colour, self._of = variant, colour, tallies(variant).of_piece
        flags = {hop: f for hop, f in tallies(variant).flags.items() if hop.piece.colour is colour}
        jumps = {hop: flag for hop, flag in flags.items() if hop.over}
        onward = dict.fromkeys(self._of, 0)
        for hop, flag in jumps.items():
            onward[hop.piece] |= flag
        # A flag's `bit_length` leads to its hop.
        self._jumps = {f.bit_length(): self._jump(hop, f, onward) for hop, f in jumps.items()}
        self._steps = {
            flag.bit_length(): (flag, self._step(hop.piece, hop.end))
            for hop, flag in flags.items()
            if not hop.over
        }
        self._step_flags_from = dict.fromkeys(variant.squares, 0)
        for flag, (_, path) in self._steps.values():
            self._step_flags_from[path[0]] |= flag
        self._kings = FlyingKings(variant, colour)

        self.step_flags = sum(flag for flag, _ in self._steps.values())
        """A tally with one of these has a step. Without, only a flying king can have one."""
        self._jump_flags = sum(jumps.values())
        self._flying = self._kings.flags if variant.flying_kings else 0
        self.capture_flags = self._jump_flags | self._flying
        """A tally with none of these has no capture."""

    def captures(self, tally: int, any_size: bool = False) -> list[Route]:
        """Return the legal captures, including routes that differ only in where they pause.

        With `any_size`, also those that the variant forbids because they do not take the most.
        """
        found: list[Route] = []
        if ready := tally & self._jump_flags:
            self._continue_jumps(tally, ready, 0, (), found)
        if tally & self._flying:
            self._kings.add_captures(tally, found)
        if len(found) > 1 and self._variant.must_take_most and not any_size:
            return _longest(found)
        return found

    def steps(self, tally: int, start: int = 0) -> list[Route]:
        """Return the moves that capture nothing, which any capture forbids.

        Given a `start`, it may leave out those from other squares.
        """
        found, steps = [], self._steps
        ready = tally & (self._step_flags_from[start] if start else self.step_flags)
        while ready:
            flag, step = steps[ready.bit_length()]
            ready ^= flag
            found.append(step)
        if tally & self._flying:
            self._kings.add_steps(tally, found)
        return found

    def _continue_jumps(
        self, tally: int, ready: int, change: int, way: Path, found: list[Route]
    ) -> None:
        """Finish each capture that has come this `way` and goes on with a jump of `ready`."""
        while ready:
            flag, path, crown, man, king, onward, crowning = self._jumps[ready.bit_length()]
            ready ^= flag
            total = king if tally & crown else man
            if way:
                total, path = change + total, way + path[1:]
            if crowning and self._variant.crowns_in_passing:
                self._kings.continue_capture(tally, (total + crowning, path), found)
            elif further := tally + total & onward:
                self._continue_jumps(tally, further, total, path, found)
            else:
                found.append((total + crowning if crowning else total, path))

    def _step(self, piece: Piece, end: int) -> Route:
        moved = piece._replace(square=end)
        return self._of[moved] - self._of[piece] + self._crowning(moved), (piece.square, end)

    def _jump(self, hop: Hop, flag: int, onward: dict[Piece, int]) -> _Jump:
        moved = hop.piece._replace(square=hop.end)
        change = self._of[moved] - self._of[hop.piece]
        man, king = (self._of[Piece(self._colour.other, k, hop.over)] for k in (False, True))
        return _Jump(
            flag=flag,
            path=(hop.piece.square, hop.end),
            victims_crown=1 << KINGS_AT[self._colour.other] + hop.over,
            taking_man=change - man,
            taking_king=change - king,
            onward=onward[moved],
            crowning=self._crowning(moved),
        )

    def _crowning(self, piece: Piece) -> int:
        """Return what the tally gains if the piece stops where it is."""
        if self._variant.crowning_row[piece.colour] >> piece.square & 1:
            return self._of[piece._replace(is_king=True)] - self._of[piece]
        return 0


def _longest(routes: list[Route]) -> list[Route]:
    longest, most = [], 0
    for route in routes:
        if (length := len(route[1])) > most:
            longest, most = [route], length
        elif length == most:
            longest.append(route)
    return longest


generator = cache(MoveGenerator)
