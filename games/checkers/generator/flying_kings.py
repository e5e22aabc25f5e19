"""The moves of flying kings, which a tally has no counters for."""

from functools import cache, lru_cache, partial
from itertools import chain
from typing import NamedTuple

from games.checkers.generator.tally import (
    ALL_MASKS,
    KINGS_AT,
    MASK,
    SIDE_AT,
    Path,
    Piece,
    Route,
    tallies,
)
from games.checkers.variants import Colour, Ray, Variant, mask


class _View(NamedTuple):
    """A king's view from its square."""

    steps: list[Route]
    jumpable: int
    landings: list[tuple[int, Ray]]
    """Each square of the mask `jumpable`, with the free squares behind it."""


class FlyingKings:
    """One side's kings. Its methods add their routes to `found`."""

    def __init__(self, variant: Variant, colour: Colour) -> None:
        of_piece = tallies(variant).of_piece
        self.flags = MASK << KINGS_AT[colour]
        """A tally with none of these has no such king."""
        self._own_at = KINGS_AT[colour]
        self._prey_at, self._crowns_at = SIDE_AT[colour.other], KINGS_AT[colour.other]
        self._king = {s: of_piece[Piece(colour, True, s)] for s in variant.squares}
        self._victim = {
            s: [of_piece[Piece(colour.other, is_king, s)] for is_king in (False, True)]
            for s in variant.squares
        }
        self._rays = {s: [(ray, mask(ray)) for ray in rays] for s, rays in variant.rays.items()}
        self._sight = {s: mask(chain(*rays)) for s, rays in variant.rays.items()}
        # Only a piece with a square behind it can be jumped, which often saves looking round.
        self._targets = {
            s: mask(chain(*(ray[:-1] for ray in rays))) for s, rays in variant.rays.items()
        }
        self._view = {s: lru_cache(256)(partial(self._look_round, s)) for s in variant.squares}
        self._view_along = cache(self._look_along)

    def add_steps(self, tally: int, found: list[Route]) -> None:
        """Add the moves that capture nothing."""
        kings = (tally & self.flags) >> self._own_at
        while kings:
            square = kings.bit_length() - 1
            kings ^= 1 << square
            found += self._view[square](tally & self._sight[square]).steps

    def add_captures(self, tally: int, found: list[Route]) -> None:
        """Add every capture, played to its end."""
        masks = tally & ALL_MASKS
        kings, prey = masks >> self._own_at & MASK, masks >> self._prey_at & MASK
        while kings:
            square = kings.bit_length() - 1
            kings ^= 1 << square
            if prey & self._targets[square]:
                view = self._view[square](masks & self._sight[square])
                if view.jumpable & prey:
                    lifted = -self._king[square]
                    self._fly(masks ^ 1 << square, prey, view, lifted, (square,), found)

    def continue_capture(self, tally: int, route: Route, found: list[Route]) -> None:
        """Finish the capture of a man that has just been crowned in passing."""
        change, way = route
        masks, prey = tally & ALL_MASKS ^ 1 << way[0], (tally + change & ALL_MASKS) >> self._prey_at
        view = self._view[way[-1]](masks & self._sight[way[-1]])
        if view.jumpable & prey:
            self._fly(masks, prey, view, change - self._king[way[-1]], way, found)
        else:
            found.append(route)

    def _fly(
        self, masks: int, prey: int, view: _View, lifted: int, way: Path, found: list[Route]
    ) -> None:
        """Add the captures that go on from here. A taken piece stays in `masks`, but not in `prey`.

        `lifted` is the change so far, with the king in the air.
        """
        for over, landings in view.landings:
            if not prey >> over & 1:
                continue
            rest, before = prey ^ 1 << over, len(found)
            change = lifted - self._victim[over][masks >> self._crowns_at + over & 1]
            for end in landings:
                if rest & self._targets[end]:
                    further = self._view[end](masks & self._sight[end])
                    if further.jumpable & rest:
                        self._fly(masks, rest, further, change, (*way, end), found)
            if len(found) == before:  # it may choose where to stop only if it cannot go on
                for end in landings:
                    found.append((change + self._king[end], (*way, end)))  # noqa: PERF401 - slower

    def _look_round(self, square: int, occupied: int) -> _View:
        steps, jumpable, landings = [], 0, []
        for ray, squares in self._rays[square]:
            part = self._view_along(square, ray, occupied & squares)
            steps += part.steps
            jumpable |= part.jumpable
            landings += part.landings
        return _View(steps, jumpable, landings)

    def _look_along(self, square: int, ray: Ray, occupied: int) -> _View:
        first, second, *_ = [i for i, s in enumerate(ray) if occupied >> s & 1] + [len(ray)] * 2
        steps: list[Route] = [
            (self._king[end] - self._king[square], (square, end)) for end in ray[:first]
        ]
        if behind := ray[first + 1 : second]:
            return _View(steps, 1 << ray[first], [(ray[first], behind)])
        return _View(steps, 0, [])
