"""A PDN file as a replay. Its games are stored as written, and played through when opened."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from bot.core.markdown import escape
from bot.core.replies import Button, Reply, Row
from bot.core.styles import Style, View
from bot.features.checker.controls import SharePosition
from bot.features.checker.packing import pack
from bot.features.checker.replies import board_reply, caption
from bot.features.kinds.checkers.stored import dump_written, load_written
from bot.features.kinds.recording import Frame, StoredGame
from bot.workers.job import Report
from games.checkers.line import Line
from games.checkers.pdn import WrittenGame, read_pdn
from games.checkers.position import Colour
from games.checkers.reading import play_through, unplayable
from games.counting import counted, some
from games.errors import InputError
from games.typed import decode

MAX_GAMES = 5000
_CAUSES = 3


def read(content: bytes, report: Report) -> tuple[str, list[StoredGame]]:
    """A PDN file's summary and its games. Raises `InputError` if they are too many."""
    games = list(read_pdn(decode(content)))
    if len(games) > MAX_GAMES:
        raise InputError(f"That file has {len(games):,} games, but the limit is {MAX_GAMES:,}.")
    summary = f"{counted(len(games), 'game')}. "
    summary += f"{'The first: ' * (len(games) > 1)}**{escape(_title(games[0]))}**"
    summary = "\n".join([summary, *_warnings(games, report)])
    return summary, [StoredGame(_title(game), dump_written(game)) for game in games]


def _warnings(games: Sequence[WrittenGame], report: Report) -> list[str]:
    if not (causes := unplayable(games, report)):
        return []
    which = "" if len(causes) == len(games) else f" (game {some(list(map(str, causes)), ', ')})"
    lines = [f"⚠ {len(causes):,} of {counted(len(games), 'game')} cannot be played through{which}."]
    for cause, count in Counter(causes.values()).most_common(_CAUSES):
        lines.append(f"- {counted(count, 'game')}: {cause}" if count < len(causes) else cause)
    return lines


def frames(stored: str) -> list[Frame]:
    """One for each move of a stored game, as far as it is legal, and one for its end."""
    game = load_written(stored)
    try:
        line = play_through(game)
    except InputError as error:  # still a frame, so that Back and Next lead past this game
        return [Frame("Cannot be shown", partial(_unreadable, game, str(error)), lambda _: ())]
    labels = [
        f"{line.positions[index].turn} {line.written(index)}" if move else "A new position"
        for index, move in enumerate(line.moves)
    ]
    return [
        Frame(label, partial(_draw, game, line, index), partial(_buttons, line, index))
        for index, label in enumerate([*labels, "Cannot go on" if line.fault else "End"])
    ]


def _known(game: WrittenGame) -> dict[str, str]:
    return {name: value[:40] for name, value in game.tags.items() if value.strip("?*-")}


def _title(game: WrittenGame) -> str:
    known = _known(game)
    players = " against ".join(
        f"{known[side]} ({side.title()})" for side in known if side in ("white", "black")
    )
    return ", ".join(filter(None, [players, known.get("result"), known.get("event")])) or "Untitled"


def _draw(
    game: WrittenGame, line: Line, index: int, heading: str, view: View, rows: tuple[Row, ...]
) -> Reply:
    position, last = line.positions[index], line.moves[index - 1] if index else None
    if index == len(line.moves):
        deed = f"⚠ {line.fault}" if line.fault else "**The record ends here.**"
    elif line.moves[index]:
        deed = f"**From here {position.turn} played {line.written(index)}.**"
    else:
        deed = "**From here the record sets up a new position.**"
    if remark := line.remarks.get(index):
        deed += f"\n⚠ {remark}"
    text = f"{heading} · {escape(_title(game))}\n{deed}\n{caption(position, last)}"
    names = {colour: _known(game).get(colour.lower(), "") for colour in Colour}
    return board_reply(position, text, view.style, last=last, names=names, rows=rows)


def _unreadable(
    game: WrittenGame, fault: str, heading: str, _: View, rows: tuple[Row, ...]
) -> Reply:
    return Reply(f"{heading} · {escape(_title(game))}\n⚠ {fault}", rows=rows)


def _buttons(line: Line, index: int, style: Style) -> tuple[Button, ...]:
    packed = pack(line.positions[index], line.moves[index - 1] if index else None, False)
    return (Button("Share", SharePosition(style, packed)),)
