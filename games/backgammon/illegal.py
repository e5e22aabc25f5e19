"""The reason that a move is illegal, in a player's words."""

from collections.abc import Sequence
from itertools import permutations

from games.backgammon.board import BAR, HOME, OFF, Board, Side
from games.backgammon.position import Dice, write_dice
from games.backgammon.rules import (
    dice_to_play,
    is_blocked,
    moved,
    plays_by_result,
    point_name,
    rearmost,
    steps_with,
)

Hop = tuple[int, int]
"""A move from one written point to the next. It may take several dice."""


def wrong_with_any_roll(board: Board, hops: Sequence[Hop], mover: Side) -> str | None:
    """Say why no dice could play these hops, or return `None` if some dice might.

    The mover's checkers are White's on `board`, and `mover` only names the side in the reason.
    """
    counts = list(board.white)
    for start, end in sorted(hops, reverse=True):
        if end >= start:
            return f"{_written(start, end)} does not go forwards: checkers move from 24 towards 1"
        if not counts[start]:
            place = "the bar" if start == BAR else f"the {start}-point"
            return f"{mover} has no checker {'left ' if board.white[start] else ''}on {place}"
        if counts[BAR] and start != BAR:
            return f"{mover} must enter from the bar first"
        if is_blocked(board, end):
            return f"{mover.other} holds the {end}-point"
        counts[start] -= 1
        counts[end] += 1
    if counts[OFF] > board.white[OFF] and any(counts[HOME + 1 :]):
        return "every checker must be home before one is borne off"
    return None


def wrong_with_roll(board: Board, hops: Sequence[Hop], dice: Dice, mover: Side) -> str:
    """Say why a move is illegal, when it is known to match no legal play."""
    left = list(dice_to_play(dice))
    longest = len(next(iter(plays_by_result(board, dice_to_play(dice)).values())).steps)
    for start, end in sorted(hops, reverse=True):
        tried = {route: _walk(board, start, route, mover) for route in _routes(start, end, left)}
        clear = [(route, after) for route, after in tried.items() if isinstance(after, Board)]
        if clear:
            route, board = clear[0]
            for die in route:
                left.remove(die)
        elif tried:
            return " and ".join(dict.fromkeys(map(str, tried.values())))
        elif not left:
            return f"the roll {write_dice(dice)} has no die left for {_written(start, end)}"
        else:
            return f"{_written(start, end)} does not fit the roll {write_dice(dice)}"
    if dice[0] == dice[1]:
        return f"{longest} of the four {dice[0]}s must be played"
    if len(left) == 2:
        return f"{write_dice(dice)} can be played, so {mover} must move"
    if len(left) == 1 and longest == 1:
        return f"only one die can be played, so the {dice[0]} must be played"
    if len(left) == 1:
        return f"both dice can be used, so the {left[0]} must be played"
    return f"it is not a way to play {write_dice(dice)}"


def _routes(start: int, end: int, dice: Sequence[int]) -> list[tuple[int, ...]]:
    """Return the orders of dice that cover a hop, the most sparing first."""
    orders = {order for count in range(len(dice)) for order in permutations(dice, count + 1)}
    fitting = (
        order
        for order in orders
        if sum(order) == start - end or (end == OFF and sum(order[:-1]) < start < sum(order))
    )
    return sorted(fitting, key=lambda order: (len(order), order))


def _walk(board: Board, start: int, route: Sequence[int], mover: Side) -> Board | str:
    """Return the board at the end of a route, or what stands in its way."""
    for die in route:
        step = next((step for step in steps_with(board, die) if step.start == start), None)
        if step is None:
            if board.white[BAR] and start != BAR:
                return f"{mover} must enter from the bar first"
            if start > die:
                return f"{mover.other} holds the {start - die}-point"
            if rearmost(board) > HOME:
                return "every checker must be home before one is borne off"
            return f"a {die} cannot bear off from the {start}-point while a checker is further back"
        board, start = moved(board, [step]), step.end
    return board


def _written(start: int, end: int) -> str:
    return f"{point_name(start)}/{point_name(end)}"
