"""The Edit form: the turn, the dice, the cube, the score and the match."""

from collections.abc import Mapping

from bot.core.controls import Control
from bot.core.replies import Field, Form
from games.backgammon.details import Details, with_details, write_details
from games.backgammon.position import Position


def edit_form(position: Position, save: Control) -> Form:
    """Filled in with the position as it is."""
    now = write_details(position)
    fields = (
        Field("turn", "Turn", now.turn, "White or Red"),
        Field("dice", "Dice", now.dice, "63, or double, or empty before the roll"),
        Field("cube", "Cube and owner", now.cube, "2 White, 4 Red or 1 centred"),
        Field("score", "Score", now.score, "White, then Red: 4-2, or 3-away 5-away"),
        Field("match", "Match", now.match, "7, 7 Crawford, money, or money Jacoby beavers"),
    )
    return Form("Edit the position", save, fields)


def edited(position: Position, fields: Mapping[str, str]) -> Position:
    """The position that a submitted form asks for. Raises `InputError` as `with_details` does."""
    return with_details(position, Details(*(fields.get(name, "") for name in Details._fields)))
