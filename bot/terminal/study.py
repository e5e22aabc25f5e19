"""`boardbot analyze` and `boardbot replay`.

They import what they need when they run, so that printing a board waits for none of it.
"""

import sys
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.core.replies import Reply, with_lines
from bot.core.styles import View
from bot.terminal.arguments import Arguments, Command
from bot.terminal.boards import BACKGAMMON_FLAGS, VARIANT_FLAG, given_position
from bot.terminal.console import DRAWING_FLAGS, number, print_reply, read_file, style
from games.errors import InputError
from games.typed import MAX_BYTES

if TYPE_CHECKING:
    from bot.features.kinds.registry import Kind
    from bot.workers.engine import Engine


def _analyze(arguments: Arguments) -> int:
    from bot.features.analysis.backgammon.asking import analysis, read_question
    from bot.features.analysis.checkers.asking import moves_analysis, read_moves_question

    flags = arguments.flags
    options = given_position(arguments), flags.get("moves"), flags.get("dice")
    if checkers := read_moves_question(*options, flags.get("variant")):
        return print_reply(_with_engine(lambda engine: moves_analysis(engine.pool, 0, checkers)))
    question = read_question(*options)
    return print_reply(_with_engine(lambda engine: analysis(engine, 0, *question)))


def _replay(arguments: Arguments) -> int:
    from bot.core.markdown import printable
    from bot.features.kinds.registry import KINDS, read_recording
    from games.records import Format, identify

    flags = arguments.flags
    if not (path := " ".join(arguments.values) or flags.get("file")):
        raise InputError("Give a file: boardbot replay match.mat")
    content = read_file(path, MAX_BYTES)
    if not isinstance(record_format := identify(content), Format):
        raise InputError(
            f"That is one position, not a match. Try: boardbot backgammon --file {path}"
        )
    recording = read_recording(lambda *_: None, content, record_format)
    kind = KINDS[recording.kind]
    titles, games = zip(*recording.games, strict=True)

    if "review" in flags:
        return _review(kind, games, flags)
    if not {"game", "move", "output"} & flags.keys():
        return print_reply(Reply(printable("\n".join([recording.summary, *_listed(titles)]))))
    game = _place(flags.get("game"), len(games), "game")
    frames = kind.frames(games[game - 1])
    if not {"move", "output"} & flags.keys():
        return print_reply(Reply(printable("\n".join(_listed([frame.label for frame in frames])))))
    move = _place(flags.get("move"), len(frames), "move")
    reply = frames[move - 1].draw(f"Game {game}, move {move}", View(style(arguments)), ())
    return print_reply(_with_comment_inline(reply), flags.get("output"))


def _review(kind: "Kind", games: Sequence[str], flags: Mapping[str, str]) -> int:
    from bot.features.replay.review.backgammon.replies import review_reply
    from bot.features.replay.review.backgammon.running import review_match
    from bot.features.replay.review.checkers.replies import game_review_reply
    from bot.features.replay.review.checkers.running import review_game

    async def of_match(engine: "Engine") -> Reply:
        reply = review_reply(await review_match(engine, 0, games, _print_progress))
        return reply if "output" in flags else Reply(reply.text)

    async def of_game(engine: "Engine") -> Reply:
        if len(games) > 1 and "game" not in flags:
            raise InputError(f"That file has {len(games):,} games. Choose one with --game.")
        game = games[_place(flags.get("game"), len(games), "game") - 1]
        return game_review_reply(await review_game(engine.pool, 0, game, _print_progress))

    reply = _with_engine(of_game if kind.is_reviewed_by_game else of_match)
    return print_reply(reply, flags.get("output"))


def _with_comment_inline(reply: Reply) -> Reply:
    """A terminal has room for a comment that Discord needs a file for."""
    pictures = tuple(file for file in reply.files if file.is_picture)
    comments = (file.content.decode() for file in reply.files if not file.is_picture)
    return with_lines(replace(reply, files=pictures), *comments)


def _listed(lines: "list[str] | tuple[str, ...]") -> list[str]:
    return [f"{place:3}. {line}" for place, line in enumerate(lines, 1)]


def _place(text: str | None, count: int, name: str) -> int:
    place = number(text, f"The {name}")
    if place is not None and not 1 <= place <= count:
        raise InputError(f"There is no {name} {place}: they run from 1 to {count}.")
    return place or 1


async def _print_progress(text: str) -> None:
    print(text, file=sys.stderr)


def _with_engine(work: Callable[["Engine"], Awaitable[Reply]]) -> Reply:
    import asyncio

    from bot.workers.engine import Engine
    from bot.workers.pool import Pool

    async def run() -> Reply:
        pool = Pool("analyses", size=2, queue=2)
        try:
            return await work(Engine(pool))
        finally:
            await pool.retire()

    return asyncio.run(run())


COMMANDS = {
    "analyze": Command(
        "find the best play, cube action or checkers move",
        _analyze,
        "[POSITION]",
        BACKGAMMON_FLAGS | {"variant": VARIANT_FLAG},
    ),
    "replay": Command(
        "list, show or review the games in a file",
        _replay,
        "FILE",
        {"file": "the same as FILE", "game": "list this game's moves", "move": "show this move"}
        | DRAWING_FLAGS,
        {"review": "rate a match, whose chart --output saves, or one --game of checkers"},
    ),
}
