"""A PDN file as a replay. Its games are stored as written, and played through when opened."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot.core.markdown import escape
from bot.core.notes import with_note
from bot.core.replies import Button, Reply, Row
from bot.core.styles import View
from bot.features.checker.controls import AskForMove
from bot.features.checker.packing import pack
from bot.features.checker.replies import analyze_button, board_reply, caption
from bot.features.kinds.checkers.stored import dump_written, load_written
from bot.features.kinds.recording import Frame, StoredGame
from bot.workers.job import Report
from games.checkers.inference import play_through, unplayable, with_variants
from games.checkers.line import Line
from games.checkers.pdn import WrittenGame
from games.checkers.rules import legal_moves
from games.checkers.tags import BY_MOVES, players, stated_variant
from games.counting import counted, some
from games.errors import InputError
from games.records import checkers_games

MAX_GAMES = 5000
_CAUSES = 3


def read(content: bytes, report: Report) -> tuple[str, list[StoredGame]]:
    """A PDN file's summary and its games. Raises `InputError` if they are too many."""
    games = checkers_games(content)
    if len(games) > MAX_GAMES:
        raise InputError(f"That file has {len(games):,} games, but the limit is {MAX_GAMES:,}.")
    games = with_variants(games)
    first = f"{'The first: ' * (len(games) > 1)}**{escape(_title(games[0]))}**"
    lines = [f"{counted(len(games), 'game')}. {first}", *_variants(games)]
    if places := [f"game {n}, move {i + 1}" for n, g in enumerate(games, 1) for i in g.comments]:
        lines.append(f"{counted(len(places), 'comment')}: {some(places, '; ')}.")
    summary = "\n".join([*lines, *_warnings(games, report)])
    return summary, [StoredGame(_title(game), dump_written(game)) for game in games]


def _variants(games: Sequence[WrittenGame]) -> list[str]:
    """A line for each variant that is played. The warnings name the others."""
    counts = Counter[tuple[str, bool]]()
    for game in games:
        with suppress(InputError):
            if variant := stated_variant(game.tags):
                counts[variant.title, BY_MOVES in game.tags] += 1
    return [
        title
        + (f" ({counted(count, 'game')})" if count < len(games) else "")
        + (": the file does not say, but that fits best." if is_inferred else ".")
        for (title, is_inferred), count in counts.most_common()
    ]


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
        return [Frame(1, "", "Cannot be shown", partial(_unreadable, game, str(error)), tuple)]
    labels = [
        f"{line.positions[index].turn} {line.written(index)}" if move else "A new position"
        for index, move in enumerate(line.moves)
    ]
    return [
        Frame(
            index + 1,
            line.positions[index].turn,
            label + " (comment)" * (index in game.comments),
            partial(_draw, game, line, index),
            partial(_buttons, line, index),
        )
        for index, label in enumerate([*labels, "Cannot go on" if line.fault else "End"])
    ]


def _title(game: WrittenGame) -> str:
    sides = " against ".join(f"{name} ({side})" for side, name in players(game.tags).items())
    known = {name: value[:40] for name, value in game.tags.items() if value.strip("?*-")}
    return ", ".join(filter(None, [sides, known.get("result"), known.get("event")])) or "Untitled"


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
    reply = board_reply(position, text, view.style, last=last, names=players(game.tags), rows=rows)
    return with_note(reply, game.comments.get(index, ""), "comment.txt")


def _unreadable(
    game: WrittenGame, fault: str, heading: str, _: View, rows: tuple[Row, ...]
) -> Reply:
    return Reply(f"{heading} · {escape(_title(game))}\n⚠ {fault}", rows=rows)


def _buttons(line: Line, index: int) -> tuple[Button, ...]:
    position = line.positions[index]
    played = line.moves[index] if index < len(line.moves) else None
    ask = AskForMove(pack(position, None, False))
    return (
        analyze_button(position, played),
        Button("Quiz", ask, disabled=len(legal_moves(position)) < 2),
    )
