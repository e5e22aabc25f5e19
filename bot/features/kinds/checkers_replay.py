"""A PDN file as a replay."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot.core.markdown import escape
from bot.core.replies import Button, Reply, Row, with_note
from bot.core.styles import View
from bot.features.boards.checkers import AskForMove, analyze_button, board_reply, caption
from bot.features.boards.packing import pack_checkers
from bot.features.kinds.recording import Frame, StoredGame
from bot.storage.serializer import from_json, to_json
from bot.workers.job import Report
from games.checkers.inference import followed, with_variants
from games.checkers.line import Line
from games.checkers.pdn import WrittenGame
from games.checkers.rules import legal_moves
from games.checkers.tags import BY_MOVES, players, stated_variant
from games.checkers.words import title
from games.counts import counted, some
from games.errors import InputError
from games.records import checkers_games

MAX_GAMES = 5000
_CAUSES = 3
_KEPT_TAGS = (
    "event",
    "white",
    "black",
    "p1",
    "p2",
    "result",
    "fen",
    "gametype",
    "variant",
    BY_MOVES,
)


def read(content: bytes, report: Report) -> tuple[str, list[StoredGame]]:
    """A PDN file's summary and its games. Raises `InputError` if they are too many."""
    games = checkers_games(content)
    if len(games) > MAX_GAMES:
        raise InputError(f"That file has {len(games):,} games, but the limit is {MAX_GAMES:,}.")
    games = with_variants(games)
    stored, causes = [], {}
    for number, game in enumerate(games, 1):
        report(number - 1, len(games))
        line, causes[number] = followed(game)
        stored.append(StoredGame(title(game, line), dump_written(game)))
    first = f"{'The first: ' * (len(games) > 1)}**{escape(stored[0].title)}**"
    lines = [f"{counted(len(games), 'game')}. {first}", *_variants(games)]
    if places := [place for n, game in enumerate(games, 1) for place in _comments(n, game)]:
        lines.append(f"{counted(len(places), 'comment')}: {some(places, '; ')}.")
    if varied := sum(game.has_variations for game in games):
        lines.append(
            f"⚠ I show only main lines. The variations in {counted(varied, 'game')} are left out, "
            "with their comments."
        )
    lines += _warnings({number: cause for number, cause in causes.items() if cause}, len(games))
    return "\n".join(lines), stored


def _comments(number: int, game: WrittenGame) -> list[str]:
    """Where they are. One in a game with no moves is at its position."""
    numbers = (game.comments and game.numbers()) or [1]
    return [f"game {number}, move {numbers[index]}" for index in game.comments]


def _variants(games: Sequence[WrittenGame]) -> list[str]:
    """A line for each variant that is played. The warnings name the others."""
    counts = Counter[tuple[str, bool]]()
    for game in games:
        with suppress(InputError):
            if variant := stated_variant(game.tags):
                counts[variant.title, BY_MOVES in game.tags] += 1
    return [
        name
        + (f" ({counted(count, 'game')})" if count < len(games) else "")
        + (": the file does not say, but that fits best." if is_inferred else ".")
        for (name, is_inferred), count in counts.most_common()
    ]


def _warnings(causes: dict[int, str], games: int) -> list[str]:
    if not causes:
        return []
    which = "" if len(causes) == games else f" (game {some(list(map(str, causes)), ', ')})"
    lines = [f"⚠ {len(causes):,} of {counted(games, 'game')} cannot be played through{which}."]
    for cause, count in Counter(causes.values()).most_common(_CAUSES):
        lines.append(f"- {counted(count, 'game')}: {cause}" if count < len(causes) else cause)
    return lines


def frames(stored: str) -> list[Frame]:
    """One for each move of a stored game, as far as it is legal, and one for its end."""
    game = from_json(stored, WrittenGame)
    line, cause = followed(game)
    if not line:  # still a frame, so that Back and Next lead past this game
        return [Frame(1, "", "Cannot be shown", partial(_unreadable, game, cause), tuple)]
    # The end has the number of the move that is illegal, or else of the last one.
    numbers = game.numbers()[: len(line.moves) + line.is_illegal] or [1]
    labels = [
        f"{line.positions[index].turn} {line.written(index)}" if move else "A new position"
        for index, move in enumerate(line.moves)
    ]
    return [
        Frame(
            numbers[min(index, len(numbers) - 1)],
            line.positions[index].turn,
            label + " (comment)" * (index in game.comments),
            partial(_draw, game, line, index),
            partial(_buttons, line, index),
        )
        for index, label in enumerate([*labels, "Cannot go on" if line.fault else "End"])
    ]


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
    text = f"{heading} · {escape(title(game, line))}\n{deed}\n{caption(position, last)}"
    reply = board_reply(position, text, view.style, last=last, names=players(game.tags), rows=rows)
    return with_note(reply, game.comments.get(index, ""), "comment.txt")


def _unreadable(
    game: WrittenGame, fault: str, heading: str, _: View, rows: tuple[Row, ...]
) -> Reply:
    return Reply(f"{heading} · {escape(title(game, None))}\n⚠ {fault}", rows=rows)


def _buttons(line: Line, index: int) -> tuple[Button, ...]:
    position = line.positions[index]
    played = line.moves[index] if index < len(line.moves) else None
    ask = AskForMove(pack_checkers(position, None, False))
    return (
        analyze_button(position, played),
        Button("Quiz", ask, disabled=len(legal_moves(position)) < 2),
    )


def dump_written(game: WrittenGame) -> str:
    """Write a game of a PDN file as JSON, with only the tags that a replay uses."""
    tags = {name: game.tags[name] for name in _KEPT_TAGS if name in game.tags}
    # Nearly every game counts 1, 1, 2, 2, and a person's replays have a limit in bytes.
    is_usual = game.numbers() == WrittenGame(moves=game.moves).numbers()
    numbered = {} if is_usual else game.numbered
    return to_json(
        WrittenGame(tags, game.moves, game.fault, comments=game.comments, numbered=numbered)
    )
