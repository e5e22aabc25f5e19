"""The questions that a position allows, and the answers that count as right."""

from collections.abc import Sequence
from enum import StrEnum

from games.backgammon.analysis import CubeAction, CubeAnalysis, Rated, check_analyzable, is_error
from games.backgammon.pasted import PastedPlay
from games.backgammon.position import Position
from games.backgammon.rules import Play
from games.errors import InputError


class Response(StrEnum):
    """A player's answer to a double."""

    TAKE = "Take"
    PASS = "Pass"
    BEAVER = "Beaver"


def check_askable(position: Position) -> None:
    """Check that the roller has a decision that the engine can rate. Raises `InputError` if not."""
    check_analyzable(position)
    if not position.dice and (reason := position.why_no_double()):
        raise InputError(
            f"There is nothing to ask. The position has no dice, and {position.turn} cannot "
            f"double: {reason}."
        )


def right_plays(ranked: Sequence[Rated]) -> list[Play]:
    """Return the best play, and any close to it. Raises `InputError` if there is no choice."""
    if len(ranked) < 2:
        raise InputError("That roll gives no choice of plays, so there is nothing to ask.")
    return [rated.play for rated in ranked if not is_error(ranked[0].equity - rated.equity)]


def right_pasted_plays(ranked: Sequence[PastedPlay]) -> list[Play]:
    """Return the first play, and any whose pasted equity is close to it or above it."""
    return [each.play for each in ranked if not is_error(ranked[0].equity - each.equity)]


def responses(position: Position) -> list[Response]:
    """List the answers to a double that the rules allow, always in the same order."""
    return list(Response) if position.beavers else [Response.TAKE, Response.PASS]


def right_responses(position: Position, cube: CubeAnalysis) -> list[Response]:
    """List the right answers: two if a take and a pass tie, and a beaver only if it is allowed."""
    if cube.beaver and position.beavers:
        return [Response.BEAVER]
    return [
        Response.TAKE if answer is CubeAction.TAKE else Response.PASS
        for answer in cube.right_answers
    ]


def response_worth(cube: CubeAnalysis) -> dict[Response, float]:
    """Return each response's equity, for the player who is doubled."""
    take = cube.take / 2 if cube.beaver else cube.take  # a beaver doubles the stake
    return {Response.TAKE: -take, Response.PASS: -cube.drop, Response.BEAVER: -2 * take}


def action_loss(cube: CubeAnalysis, action: CubeAction) -> float:
    """Return what a cube action loses: the errors of both players, added."""
    doubles = action in (CubeAction.TAKE, CubeAction.PASS)
    takes = action in (CubeAction.TAKE, CubeAction.NO_DOUBLE)
    return cube.doublers_loss(doubles=doubles) + cube.takers_loss(takes=takes)
