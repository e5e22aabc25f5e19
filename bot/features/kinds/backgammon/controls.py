"""The controls of a backgammon match: the roll's plays, the cube, and what is behind More."""

from collections.abc import Iterable

from bot.core.replies import MAX_CHOICES, Button, Choice, Menu, Row
from bot.features.backgammon.packing import pack_play
from bot.features.kinds.buttons import move_buttons, move_rows
from bot.features.kinds.table import Controls, Press
from games.backgammon.board import Side
from games.backgammon.choices import completions, next_steps
from games.backgammon.match.live import Automatic, LiveMatch, loses_match, possible_resignations
from games.backgammon.position import WINS, Position
from games.backgammon.rules import Play

SWITCHES = {
    "roll": (Automatic.ROLL, True),
    "no-roll": (Automatic.ROLL, False),
    "bear-off": (Automatic.BEAR_OFF, True),
    "no-bear-off": (Automatic.BEAR_OFF, False),
}
"""By the value that a posted button holds: what it switches, and whether on."""
_LABELS = {
    "roll": "Roll for me, never doubling",
    "no-roll": "Stop rolling for me",
    "bear-off": "Bear off for me in a race",
    "no-bear-off": "Stop bearing off for me",
}


def turn_controls(press: Press, position: Position, begun: Play) -> Controls:
    """An answer to an offer, or Roll and Double, or the ways to go on with the play."""
    if position.resignation:
        answers = Button("Accept", press("yes"), "primary"), Button("Play on", press("no"))
    elif position.offer:
        answers = Button("Take", press("yes"), "primary"), Button("Pass", press("no"), "danger")
    elif not position.dice:
        double = Button(f"Double to {2 * position.cube}", press("yes"))
        answers = Button("Roll", press("no"), "primary"), double
    else:
        is_whole = whole_plays(position, begun) == (begun,)
        buttons = move_buttons(press, is_begun=bool(begun.steps), is_whole=is_whole)
        return Controls(() if is_whole else _play_rows(press, position, begun), buttons)
    return Controls((answers,))


def option_rows(press: Press, match: LiveMatch, side: Side) -> tuple[Row, ...]:
    """A row for each switch, and on the side's own turn a menu of resignations."""
    position = match.position
    rows: list[Row] = [
        (Button(_LABELS[value], press("switch", "b", value)),)
        for value, (what, is_on) in SWITCHES.items()
        if is_on != ((side, what) in match.automatic)
        and (what is not Automatic.ROLL or position.length > 1)  # with no cube they do anyway
    ]
    if side is position.turn and not (position.offer or position.resignation):
        kinds = (Choice(resign_label(position, k), str(k)) for k in possible_resignations(position))
        rows.append(Menu("Resign…", press("resign"), tuple(kinds)))
    return tuple(rows)


def resign_label(position: Position, kind: int) -> str:
    """Such as `Resign a gammon`, or `Resign the match` if that loses it."""
    return f"Resign {'the match' if loses_match(position, kind) else WINS[kind]}"


def whole_plays(position: Position, begun: Play) -> tuple[Play, ...]:
    """The legal plays that go on from `begun`. Before the roll there are none."""
    board, dice = position.for_roller().board, position.dice
    return completions(board, dice, begun) if dice else ()


def one_step_further(position: Position, begun: Play) -> dict[int, list[Play]]:
    """For each die that can be played now, `begun` with each step that it allows."""
    assert position.dice
    by_die = next_steps(position.for_roller().board, position.dice, begun)
    return {
        die: [Play((*begun.steps, step)) for step in steps]
        for die, steps in by_die.items()
        if steps
    }


def _play_rows(press: Press, position: Position, begun: Play) -> tuple[Row, ...]:
    """The quickest that fits: buttons for whole plays, buttons for single steps, or menus."""

    def choices(plays: Iterable[Play]) -> tuple[Choice, ...]:
        return tuple(Choice(str(Play(p.steps[len(begun.steps) :])), pack_play(p)) for p in plays)

    plays = whole_plays(position, begun)
    wholes: tuple[Choice, ...] = ()
    if len(plays) <= MAX_CHOICES:
        wholes = choices(sorted(plays, key=lambda p: [way.points for way in p.paths], reverse=True))
    if rows := move_rows(press, wholes):
        return rows
    by_die = {die: choices(further) for die, further in one_step_further(position, begun).items()}
    first, *other = by_die.values()
    # Either die may bear the same checker off, and two buttons cannot share an id.
    second = [step for steps in other for step in steps if step not in first]
    if rows := move_rows(press, first, second) or move_rows(press, [*first, *second]):
        return rows
    if wholes:
        return (Menu("Choose your play", press("move", "0"), wholes),)
    return tuple(
        Menu(f"Move a checker {die}", press("move", str(number)), steps)
        for number, (die, steps) in enumerate(by_die.items())
    )
