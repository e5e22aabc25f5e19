"""The winner of a recorded game, and the points won.

There are three witnesses: the next score line, the rules, and the `Wins` cell. The first that
speaks is counted, and any other that contradicts it gets a remark.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from games.backgammon.board import Side
from games.backgammon.match.record import Act, Game, Turn
from games.backgammon.match.written import BY_RESIGNATION, ENDINGS, ON_TIME, Cell
from games.backgammon.position import WINS, Position, possible_losses
from games.counts import counted, some


class _Claim(NamedTuple):
    winner: Side | None
    points: int | None
    source: str

    def __str__(self) -> str:
        points = "the game" if self.points is None else counted(self.points, "point")
        return f"{self.source} gives {self.winner or 'the winner'} {points}"


def settle(
    turns: Sequence[Turn], cells: Sequence[Cell], next_score: tuple[int, int] | None
) -> Game:
    """Work out a game's winner and points. `next_score` starts the next game, if one is known."""
    end, endings = turns[-1].position, [cell for cell in cells if cell.word in ENDINGS]
    if lost := next((cell for cell in endings if cell.rest in (ON_TIME, BY_RESIGNATION)), None):
        points = max(end.away(lost.side.other), 1)
        return Game(tuple(turns), lost.side.other, points, (f"{lost.side} lost {lost.rest}.",))
    scored, ruled = _by_score(end, next_score), _by_rules(turns)
    if ruled:  # in the row of the last bear-off or the pass, `Wins` takes whichever column is free
        last_row = max((cell.line for cell in cells if _is_roll_or_pass(cell)), default=0)
        endings = [replace(c, is_placed=False) if 0 < c.line == last_row else c for c in endings]
    stated = _by_cells(endings)
    first = scored or ruled or stated
    if first is None or first.winner is None:
        return Game(tuple(turns), None, 0, ("The file does not show who won.",) if first else ())
    winner, points, says = first.winner, first.points or end.cube, _sentence(str(first))
    remarks = []
    # Programs differ on which column `Resigns` stands in, so only the other words can contradict.
    named = {_winner(cell) for cell in endings if cell.is_placed and cell.word in ("wins", "loses")}
    if len(named) > 1:
        remarks.append(f"The file names both players as the winner. I give the game to {winner}.")
    if against := [c for c in (ruled, stated) if c and not _agree(end, winner, points, c)]:
        others = " and ".join(map(str, against))
        remarks.append(f"{says}, but {others}. I give {winner} {counted(points, 'point')}.")

    needed = end.away(winner)
    ends_match = any("match" in cell.rest.lower() for cell in endings)
    # After a cell that cannot be followed, the cube may have been turned unseen.
    if not ruled and not turns[-1].fault:
        possible = [kind * end.cube for kind in possible_losses(end.board, winner.other)]
        fitting = [worth for worth in possible if _count_alike(end, winner, points, worth)]
        if not scored and points > 3 * end.cube:  # the match length, or Studio's `4016 point`
            points = min(fitting, default=max(needed, end.cube) if ends_match else end.cube)
        if not fitting:
            worth = some(list(map(str, possible)))
            remarks.append(
                f"{says}, but the game was worth {worth}. I count {counted(points, 'point')}."
            )
    if ends_match and points < needed:
        remarks.append(
            f"The file says that {winner} won the match, but {winner} needed {needed} points."
        )
        if next_score is None:  # it was given up, or lost on time
            points = needed
            remarks[-1] += f" I count {needed} points."
    return Game(tuple(turns), winner, points, tuple(remarks))


def _is_roll_or_pass(cell: Cell) -> bool:
    return cell.word == "drops" or cell.word.endswith(":")


def _by_score(end: Position, next_score: tuple[int, int] | None) -> _Claim | None:
    if next_score is None:
        return None
    white, red = (after - before for before, after in zip(end.score, next_score, strict=True))
    if not min(white, red) == 0 < max(white, red):
        return None
    return _Claim(Side.WHITE if white else Side.RED, white or red, "the next score line")


def _by_rules(turns: Sequence[Turn]) -> _Claim | None:
    end = turns[-1].position
    if passed := next((turn for turn in turns if turn.act is Act.PASS), None):
        return _Claim(passed.actor.other, end.offered_cube // 2, "the pass")
    if result := end.result:
        return _Claim(result.winner, result.points, f"{WINS[result.kind]} on the board")
    return None


def _by_cells(endings: Sequence[Cell]) -> _Claim | None:
    if not endings:
        return None
    wins_first = sorted(endings, key=lambda cell: cell.word != "wins")
    winners = (_winner(cell) for cell in wins_first if cell.is_placed)
    numbers = (re.match(r"[1-9]\d{0,8}", cell.rest) for cell in wins_first)
    points = next((int(number[0]) for number in numbers if number), None)
    line = wins_first[0].line
    return _Claim(next(winners, None), points, f"line {line}" if line else "the game's result")


def _winner(ending: Cell) -> Side:
    """Return the side that an ending names as winner. `Resigned Game` is in that side's column."""
    return ending.side.other if ending.word in ("loses", "resigns") else ending.side


def _agree(end: Position, winner: Side, points: int, other: _Claim) -> bool:
    if other.winner not in (None, winner):
        return False
    return other.points is None or _count_alike(end, winner, points, other.points)


def _count_alike(end: Position, winner: Side, points: int, others: int) -> bool:
    """Tell whether two counts agree. Only some programs write points beyond the match's end."""
    fewer, more = sorted((points, others))
    most = max(3 * end.offered_cube, end.length)  # XG may write the match length
    return fewer == more or (0 < end.away(winner) <= fewer and more <= most)


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:]
