"""`boardbot replay`."""

from collections.abc import Iterable
from dataclasses import replace

from bot.core.markdown import escape, printable
from bot.core.replies import File, Reply, with_lines
from bot.core.styles import View
from bot.features.kinds.recording import typed_step
from bot.features.kinds.registry import KINDS
from bot.features.replay.review.backgammon.mistakes import findings
from bot.features.replay.review.browsing import mistake_reply
from bot.features.replay.review.findings import Findings
from bot.features.replay.review.stored import scenes
from bot.terminal.arguments import Arguments
from bot.terminal.console import print_reply, style
from bot.terminal.study.engine import engine_runner
from bot.terminal.study.reviews import Opened, open_file, place_in, reviewed
from games.errors import InputError


def replay(arguments: Arguments) -> int:
    """Raises `InputError` for a wrong file or flag, and whatever a review does."""
    flags = arguments.flags
    if not (path := " ".join(arguments.values) or flags.get("file")):
        raise InputError("Give a file: boardbot replay match.mat")
    file = open_file(path)
    if {"review", "mistakes", "mistake"} & flags.keys():
        return print_reply(_review(file, arguments), flags.get("output"))
    if not {"game", "move", "output"} & flags.keys():
        titles = _listed(game.title for game in file.recording.games)
        return print_reply(Reply(printable(f"{file.recording.summary}\n{titles}")))
    found = findings(file.review) if file.review else Findings()
    return print_reply(_moves(file, found, arguments), flags.get("output"))


def _review(file: Opened, arguments: Arguments) -> Reply:
    flags, kind = arguments.flags, KINDS[file.recording.kind]
    with engine_runner() as run:
        reply, found = run(lambda engine: reviewed(engine, file, flags.get("game")))
    every = [finding for seat in range(len(found.players)) for finding in found.of(seat)]
    if {"mistake", "mistakes"} & flags.keys() and not every:
        return Reply("The review has found no mistake.")
    if "mistake" in flags:
        shown = every[place_in(flags["mistake"], len(every), "mistake") - 1]
        (scene,) = scenes(kind, file.games, [shown])
        return mistake_reply("", found, shown, scene, View(style(arguments)))
    if "mistakes" in flags:
        entries = _listed(f"{escape(found.players[each.seat])} {each.entry}" for each in every)
        return Reply(f"{entries}\n-# {found.credit}")
    if "output" in flags:
        return reply
    marked = [_moves(file, found, arguments).text] if {"game", "move"} & flags.keys() else []
    return with_lines(replace(reply, files=_texts(reply)), *marked)


def _moves(file: Opened, found: Findings, arguments: Arguments) -> Reply:
    """A game's list of moves, or one of them on the board."""
    flags = arguments.flags
    game = place_in(flags.get("game"), len(file.games), "game")
    frames = KINDS[file.recording.kind].frames(file.games[game])
    if not {"move", "output"} & flags.keys():
        lines = (
            " " * (3 - len(str(frame.number))) + found.listed(game, step, frame)
            for step, frame in enumerate(frames, 1)
        )
        return Reply(printable("\n".join(lines)))
    step = typed_step(frames, flags.get("move", ""))
    frame = frames[step - 1]
    heading = "\n".join([*found.remarks(game, step), f"Game {game}, move {frame.number}"])
    reply = frame.draw(heading, View(style(arguments)), ())
    # A terminal has room for a comment that Discord needs a file for.
    pictures = tuple(each for each in reply.files if each.is_picture)
    comments = (each.content.decode() for each in _texts(reply))
    return with_lines(replace(reply, files=pictures), *comments)


def _texts(reply: Reply) -> tuple[File, ...]:
    return tuple(file for file in reply.files if not file.is_picture)


def _listed(lines: Iterable[str]) -> str:
    return "\n".join(f"{place:3}. {line}" for place, line in enumerate(lines, 1))
