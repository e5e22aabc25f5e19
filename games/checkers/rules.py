"""Legal moves, for both variants."""

from collections.abc import Sequence
from typing import NamedTuple

from games.checkers.position import Colour, Position, squares_in

_EVERY_WAY = slice(0, 4)
_FORWARDS = {Colour.WHITE: slice(0, 2), Colour.BLACK: slice(2, 4)}


class Move(NamedTuple):
    """One piece's whole turn. `captured` is the mask of the squares whose pieces it takes."""

    path: tuple[int, ...]
    """The start, and every square landed on."""
    captured: int = 0

    @property
    def effect(self) -> tuple[int, int, int]:
        """Routes with the same effect are one move."""
        return self.path[0], self.path[-1], self.captured


def legal_moves(position: Position) -> list[Move]:
    """One move for each effect, and only captures if there are any. A side with none has lost."""
    if routes := legal_captures(position):
        # PDN wants the first route of each: it pauses straight behind each piece where it can.
        moves: dict[tuple[int, int, int], Move] = {}
        for route in routes:
            moves.setdefault(route.effect, route)
        return list(moves.values())
    return plain_moves(position)


def legal_captures(position: Position) -> list[Move]:
    """Every route, including those that differ only in where they pause."""
    routes = captures(position)
    if len(routes) > 1 and position.variant.must_take_most:
        most = max(len(route.path) for route in routes)
        return [route for route in routes if len(route.path) == most]
    return routes


def plain_moves(position: Position, only: int = -1) -> list[Move]:
    """The moves that capture nothing, by the pieces in `only`. Any capture forbids them."""
    variant, occupied = position.variant, position.white | position.black
    rays, forwards = variant.rays, _FORWARDS[position.turn]
    moves = []
    for start in squares_in(position.pieces(position.turn) & only):
        is_king = position.kings >> start & 1
        for ray in rays[start] if is_king else rays[start][forwards]:
            for end in ray if is_king and variant.flying_kings else ray[:1]:
                if occupied >> end & 1:
                    break
                moves.append(Move((start, end)))
    return moves


def captures(position: Position) -> list[Move]:
    """Every capture played to its end, whether or not it takes the most."""
    if not (candidates := _may_capture(position)):
        return []
    variant, opponents = position.variant, position.pieces(position.turn.other)
    rays, found = variant.rays, []

    def extend(path: tuple[int, ...], taken: int, occupied: int, ways: slice, flies: bool) -> None:
        is_finished = True
        for ray in rays[path[-1]][ways]:
            at = 0
            while flies and at < len(ray) and not occupied >> ray[at] & 1:
                at += 1
            # A taken piece stays in the way until the move ends, and is not jumped again.
            if at + 1 >= len(ray) or not (opponents & ~taken) >> ray[at] & 1:
                continue
            for landing in ray[at + 1 :] if flies else ray[at + 1 : at + 2]:
                if occupied >> landing & 1:
                    break
                is_finished = False
                extend((*path, landing), taken | 1 << ray[at], occupied, ways, flies)
        if is_finished and taken:
            found.append(Move(path, taken))

    mens_ways = _EVERY_WAY if variant.men_capture_backwards else _FORWARDS[position.turn]
    for start in squares_in(candidates):
        is_king = bool(position.kings >> start & 1)
        others = (position.white | position.black) ^ 1 << start
        ways = _EVERY_WAY if is_king else mens_ways
        extend((start,), 0, others, ways, is_king and variant.flying_kings)
    return found


def _may_capture(position: Position) -> int:
    """Flying kings, and pieces with a jump in any direction. Most positions have none."""
    variant, turn, white, black, kings = position
    own, opponents = (white, black) if turn is Colour.WHITE else (black, white)
    empty, found = ~(white | black), kings if variant.flying_kings else 0
    for (over, onto), starts in variant.jumps.items():
        if over > 0:
            found |= starts & opponents >> over & empty >> onto
        else:
            found |= starts & opponents << -over & empty << -onto
    return own & found


def apply_move(position: Position, move: Move) -> Position:
    """The position after a move, which must be legal. A man that ends on the far row is crowned."""
    variant, turn, white, black, kings = position
    start, end = 1 << move.path[0], 1 << move.path[-1]
    crowned = end if kings & start else end & variant.crowning_row[turn]
    kings = kings & ~start & ~move.captured | crowned
    if turn is Colour.WHITE:
        return Position(variant, Colour.BLACK, white & ~start | end, black & ~move.captured, kings)
    return Position(variant, Colour.WHITE, white & ~move.captured, black & ~start | end, kings)


def drawn_by(history: Sequence[Position]) -> str | None:
    """The rule of our casual games, if any, by which the last of these positions is a draw."""
    now = history[-1]
    if history.count(now) >= 3:
        return "the same position has come up three times"
    moves = now.variant.quiet_moves_to_draw
    if len(history) > 2 * moves and _progress(history[-2 * moves - 1]) == _progress(now):
        return f"{moves} moves each have passed with no capture and no man moved"
    return None


def _progress(position: Position) -> tuple[int, int, int]:
    """Changes with every capture and every move of a man, and never changes back."""
    _, _, white, black, kings = position
    return white & ~kings, black & ~kings, kings.bit_count()
