"""Plays and cube decisions, rated by bgsage."""

from dataclasses import replace
from functools import cache
from typing import Any

from games.backgammon.analysis import Chances, CubeAnalysis, MatchChances, PlayAnalysis, Rated
from games.backgammon.board import BAR, Board, Side
from games.backgammon.position import Position
from games.backgammon.rules import Play, apply_play, dice_to_play, moved, plays_by_result

_WINDOW = 0.16  # plays that screen this close to the best are searched


@cache
def _analyzer(plies: int) -> Any:
    import bgsage  # only a worker may load it, and some machines lack it

    return bgsage.BgBotAnalyzer(eval_level=f"{plies}ply", parallel_threads=1)


def check() -> None:
    """Fails, or kills the process, where the engine cannot run."""
    screen(Position(dice=(3, 1)))


def screen(position: Position) -> list[Rated]:
    """Every legal play at 1-ply, best first."""
    position = position.for_roller()
    board, dice = position.board, position.dice
    assert dice
    plays = {
        _cells(after): play for after, play in plays_by_result(board, dice_to_play(dice)).items()
    }
    moves = _analyzer(1).checker_play(list(_cells(board)), *dice, **_context(position)).moves
    return [Rated(plays[tuple(move.board)], move.equity, _chances(move.probs)) for move in moves]


def analyse_plays(
    position: Position, asked: Play | None = None, fewest: int = 5, most: int = 8
) -> PlayAnalysis:
    """Search the plausible plays, `fewest` to `most` of them, and the one that was asked about."""
    screened = screen(position)
    close = sum(rated.equity >= screened[0].equity - _WINDOW for rated in screened)
    shortlist = screened[: max(min(close, most), fewest)]
    if asked and (extra := same_play(position, asked, screened)) not in shortlist:
        shortlist.append(extra)
    ranked = sorted((_searched(position, rated) for rated in shortlist), key=lambda r: -r.equity)
    found = same_play(position, asked, ranked) if asked else None
    return PlayAnalysis(tuple(ranked), len(screened), found)


def same_play(position: Position, play: Play, among: list[Rated]) -> Rated:
    """The entry that reaches the same board, by whichever route."""
    board = position.for_roller().board
    result = moved(board, play.steps)
    return next(rated for rated in among if moved(board, rated.play.steps) == result)


def analyse_cube(position: Position, plies: int = 3) -> CubeAnalysis:
    """The equities of the roller's cube decision, searched to this many plies."""
    position = position.for_roller()
    found = _analyzer(plies).cube_action(list(_cells(position.board)), **_context(position))
    return CubeAnalysis(
        found.equity_nd, found.equity_dt, found.equity_dp, found.is_beaver, _chances(found.probs)
    )


def as_equities(position: Position, chances: MatchChances) -> CubeAnalysis:
    """The roller's chances to win the match as equities, by the Kazaross XG2 table."""
    import bgbot_cpp  # bgsage's compiled part, which has the table

    away = position.away(position.turn), position.away(position.turn.other)
    no_double, take = (
        # Its `is_crawford` asks for the table after the Crawford game, and that comes next.
        bgbot_cpp.mwc2eq(chance, *away, position.cube, position.at_match_point)
        for chance in (chances.no_double, chances.take)
    )
    return CubeAnalysis(no_double, take, 1)


def _searched(position: Position, rated: Rated) -> Rated:
    """A play is worth what the opponent's best cube action then leaves.

    The engine's own 3-ply `checker_play` would search every legal play, however bad.
    """
    after = apply_play(position, rated.play)
    if after.result:
        return rated  # exact at any depth
    reply = analyse_cube(after)
    assert reply.chances
    equity = reply.no_double if after.why_no_double() else max(reply.no_double, reply.doubled)
    return replace(rated, equity=-equity, chances=reply.chances.turned())


def _cells(board: Board) -> tuple[int, ...]:
    return (board.red[BAR], *board.vector[:BAR])


def _context(position: Position) -> dict[str, object]:
    owners = {None: "centered", Side.WHITE: "player", Side.RED: "opponent"}
    return {
        "cube_value": position.cube,
        "cube_owner": owners[position.cube_owner],
        "away1": position.away(Side.WHITE),
        "away2": position.away(Side.RED),
        "is_crawford": position.crawford,
        "jacoby": position.jacoby,
        "beaver": position.beavers,
    }


def _chances(p: Any) -> Chances:
    return Chances(p.win, p.gammon_win, p.gammon_loss, p.backgammon_win, p.backgammon_loss)
