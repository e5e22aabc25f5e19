"""The private reply that shows what was read from a screenshot, with its controls and its forms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.core.controls import Control
from bot.core.markdown import code_block
from bot.core.replies import Button, Choice, Field, File, Form, Reply, Row
from bot.core.styles import Style
from bot.features.boards.backgammon import edit_form
from bot.features.boards.unconfirmed import Detail, Unconfirmed
from games.backgammon import words
from games.backgammon.board import OFF, POINTS, Side
from games.backgammon.formats.stacks import write_stacks
from games.backgammon.position import write_dice
from renderers.backgammon_text import classic, compact
from screenshots.reading import Reading

Purpose = Literal["backgammon", "show", "analyze", "quiz", "practice", "club"]

_MOST_CHECKS = 4


@dataclass(frozen=True)
class Asked:
    """What a screenshot was sent for, with the command's options."""

    purpose: Purpose
    game: str | None = None
    """The name of a game, or a topic of practice."""
    moves: str | None = None
    dice: str | None = None
    style: Style | None = None
    hours: int = 0
    image: int | None = None
    """Its number among a message's images, if there are several."""


@dataclass(frozen=True)
class Screenshot:
    """All that is held of a screenshot. Each change gets a key of its own."""

    id: str
    """The same through all changes."""
    asked: Asked
    read: Unconfirmed


class Reorient(Control):
    """Swap sides and Mirror."""

    NAME = "shot.turn"
    key: str
    how: Literal["swap", "mirror"]


class EditReading(Control):
    """The button that opens the Edit form."""

    NAME = "shot.edit"
    key: str


class SaveReading(Control):
    """The Edit form."""

    NAME = "shot.save"
    key: str


class ConfirmBoard(Control):
    """That's right, and its form, after `/backgammon` and Show position."""

    NAME = "shot.board"
    key: str


class ConfirmAnalysis(Control):
    """That's right, and its form, which the analysis feature answers."""

    NAME = "shot.analyze"
    key: str


class ConfirmQuiz(Control):
    """That's right, and its form, which the quiz feature answers."""

    NAME = "shot.quiz"
    key: str


class ConfirmPractice(Control):
    """That's right, and its form, which the practice feature answers."""

    NAME = "shot.practice"
    key: str


class ConfirmQueue(Control):
    """That's right, and its form, which the club feature answers."""

    NAME = "shot.club"
    key: str


Confirm = ConfirmBoard | ConfirmAnalysis | ConfirmQuiz | ConfirmPractice | ConfirmQueue

_NEXT: dict[Purpose, tuple[type[Confirm], str]] = {
    "backgammon": (ConfirmBoard, "posts the board"),
    "show": (ConfirmBoard, "shows you the board with its ID"),
    "analyze": (ConfirmAnalysis, "posts the analysis"),
    "quiz": (ConfirmQuiz, "posts the quiz"),
    "practice": (ConfirmPractice, "adds it to your practice"),
    "club": (ConfirmQueue, "adds it to the queue"),
}


def confirmation(shot: Screenshot, key: str) -> Reply:
    """Ask whether the reading is right. Raises `InputError` if its details do not fit together."""
    read, reading = shot.read, shot.read.reading
    confirm, does = _NEXT[shot.asked.purpose]
    if read.missing:
        does = f"asks for {listed(read.missing)}, and then {does}"
    is_redrawn = "turn" in read.missing or Side.RED in (reading.bottom, read.position.turn)
    where = f" in image {shot.asked.image}" if shot.asked.image else ""
    lines = [
        f"**Is this the position{where}?**",
        summary(read),
        *(f"Check: {check}" for check in _capped(reading.checks())),
        f"-# **That's right** {does}."
        + " There, the side on roll is White, at the bottom." * is_redrawn,
    ]
    rows: tuple[Row, ...] = (
        (Button("That's right", confirm(key), "primary"), Button("Edit", EditReading(key))),
        (Button("Swap sides", Reorient(key, "swap")), Button("Mirror", Reorient(key, "mirror"))),
    )
    text = "\n".join(lines)
    as_text = replace(reading_reply(read, text, "compact"), rows=rows)
    return replace(reading_reply(read, text, "picture"), rows=rows, private=True, fallback=as_text)


def _capped(checks: list[str]) -> list[str]:
    """Fit a phone. The first and the last stay, since only those can be about the whole board."""
    if len(checks) <= _MOST_CHECKS:
        return checks
    first = checks[: _MOST_CHECKS - 2]
    return [
        *first,
        checks[-1],
        f"{len(checks) - len(first) - 1} more places, which have a blue frame.",
    ]


def listed(details: Sequence[Detail]) -> str:
    """Name details, as in `the turn, the cube and the score`."""
    *others, last = (f"the {detail}" for detail in details)
    return f"{', '.join(others)} and {last}" if others else last


def summary(read: Unconfirmed) -> str:
    """Say the direction of play, and what is known of the turn, dice, cube and score."""
    position, missing, reading = read.position, read.missing, read.reading
    if "turn" not in missing:
        decision = words.decision(position)
    elif position.offer:
        decision = f"A double to {position.offered_cube} is offered"
    else:
        decision = f"Dice {write_dice(position.dice)}" if position.dice else ""
    parts = [
        f"{reading.bottom} bears off at the bottom {'left' if reading.home_left else 'right'}",
        decision,
        words.cube(position) * ("cube" not in missing),
        words.score(position) * ("score" not in missing),
    ]
    return " · ".join(filter(None, parts))


def reading_reply(read: Unconfirmed, text: str, style: Style) -> Reply:
    """Draw the reading as the screenshot has it. Only a picture has marks, and can be mirrored."""
    position, bottom = read.position, read.reading.bottom
    if style != "picture":
        draw = compact if style == "compact" else classic
        return Reply(f"{code_block(draw(position.board, bottom, bottom))}\n{text}")
    from renderers.backgammon_picture import unconfirmed_picture  # text must not wait for Pillow

    marks = _marks(read.reading)
    png = unconfirmed_picture(position, marks, home_left=read.reading.home_left, bottom=bottom)
    alt = f"Backgammon board, as I read it. {summary(read)}. {write_stacks(position.board)}"
    return Reply(text, (File("reading.png", png, alt),))


def _marks(reading: Reading) -> list[tuple[Side, int]]:
    marks = []
    for doubt in reading.doubts:
        if doubt.place in POINTS:
            marks.append((reading.bottom, reading.point(doubt.place, reading.bottom)))
        else:
            sides = [doubt.side] if doubt.place == OFF and doubt.side else list(Side)
            marks += [(side, doubt.place) for side in sides]
    return marks


def missing_form(read: Unconfirmed, send: Confirm) -> Form:
    """Make the form that asks for what is missing, and for nothing else."""
    seats = {read.reading.bottom: "bottom", read.reading.bottom.other: "top"}
    sides = tuple(Choice(f"{side}, at the {seat}", side) for side, seat in seats.items())
    who = "Who has doubled?" if read.position.offer else "Whose turn is it?"
    score = "money, or White's score first: 4-2 to 7, 6-2 to 7 Crawford, 3-away 5-away"
    fields = (
        Field("turn", who, choices=sides, required=True),
        Field("dice", "Dice", hint="Such as 63, or double. Leave it empty before the roll"),
        Field("cube", "Cube", hint="1 if nobody has doubled, or 2 White, 4 Red", required=True),
        Field("score", "Money or match score", hint=score, required=True),
    )
    return Form("What I could not read", send, tuple(f for f in fields if f.name in read.missing))


def reading_form(read: Unconfirmed, save: SaveReading) -> Form:
    """Make the Edit form, with nothing in a box whose content is not known."""
    form, texts = edit_form(read.position, save), read.details._asdict()
    top = read.reading.bottom.other
    hint = f"In {top}'s own numbers: the picture's 24 is its 1. The rest are borne off"
    fields = (
        replace(
            field, value=texts[field.name], hint=hint if field.name == top.lower() else field.hint
        )
        for field in form.fields
    )
    return replace(form, fields=tuple(fields))
