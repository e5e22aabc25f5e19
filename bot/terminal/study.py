"""`boardbot analyze`, `replay` and `practice`, which run the engine for one command."""

import sys
from asyncio import Runner
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import count

from bot.core.errors import RefusalError
from bot.core.markdown import printable
from bot.core.replies import Reply, with_lines
from bot.core.styles import View
from bot.core.tables import wrapped_table
from bot.features.analysis.backgammon import Question, Study
from bot.features.analysis.checkers import moves_analysis
from bot.features.analysis.options import read_moves_question, read_question
from bot.features.analysis.rollouts import TRIALS, plan_rollout, rollout_reply, run_rollout
from bot.features.analysis.studies import STUDIES, analysis
from bot.features.kinds.questions import Card
from bot.features.kinds.recording import Finding, Findings, Frame, Recording, Scene, typed_step
from bot.features.kinds.registry import DEFAULT_KIND, KINDS, read_recording, step_of
from bot.features.practice.replies import (
    Answer,
    card_reply,
    found_card,
    mistakes_card,
    read_topic,
    verdict_reply,
)
from bot.features.replay.replies import mistake_reply
from bot.terminal.console import (
    Arguments,
    given_position,
    number,
    print_reply,
    read_game_file,
    style,
)
from bot.terminal.screenshot import show_before_analysis
from bot.workers.batches import progress_bar
from bot.workers.engine import Engine
from bot.workers.pool import Pool
from games.backgammon.files.saved import without_analysis
from games.counts import counted
from games.errors import InputError, quote
from games.records import Format, identify

_STUDIES: dict[str, Study] = {"more": "more", "compare": "vs", "rolls": "rolls", "scores": "scores"}
_BETWEEN = 3  # new positions before a missed one comes back


@contextmanager
def _open_engine() -> Iterator[tuple[Engine, Runner]]:
    """Provide an engine and an event loop for it. Its workers end with the block."""
    engine = Engine(Pool("analyses", size=2, queue=2))
    with Runner() as loop:
        try:
            yield engine, loop
        finally:
            loop.run(engine.pool.retire())


async def _print_progress(text: str) -> None:
    """Print to standard error, since the output may go to a file."""
    print(text, file=sys.stderr)


def analyze(arguments: Arguments) -> int:
    """Run `boardbot analyze`. Raises `InputError` for a wrong position or flag."""
    flags = arguments.flags
    switches = [name for name in (*_STUDIES, "rollout") if name in flags]
    if len(switches) > 1:
        raise InputError(f"Give either --{switches[0]} or --{switches[1]}, not both.")
    given = given_position(arguments)
    view = View(style(arguments))
    if isinstance(given, bytes):
        return show_before_analysis(given, flags, switches, view)
    options = without_analysis(given), flags.get("moves"), flags.get("dice")
    shown = view if {"style", "output"} & flags.keys() else None
    with _open_engine() as (engine, loop):
        if checkers := read_moves_question(*options, flags.get("variant")):
            if switches:
                raise InputError(f"--{switches[0]} is only for backgammon.")
            reply = loop.run(moves_analysis(engine.pool, 0, checkers, shown))
        elif "rollout" in flags:
            reply = _rollout(engine, loop, read_question(*options))
        elif switches:
            study = STUDIES[_STUDIES[switches[0]]]
            reply = loop.run(study(engine, 0, read_question(*options), view))
        else:
            reply = loop.run(analysis(engine, 0, read_question(*options), shown, given))
    return print_reply(reply, flags.get("output"))


def _rollout(engine: Engine, loop: Runner, question: Question) -> Reply:
    rollout = loop.run(plan_rollout(engine, 0, question))

    async def report() -> None:
        await _print_progress(progress_bar("Truncated rollout", rollout.so_far.trials / TRIALS))

    warnings = []
    with suppress(KeyboardInterrupt):  # as Stop does
        warnings = loop.run(run_rollout(engine, rollout, report))
    reply = with_lines(rollout_reply(rollout.position, rollout.plays, rollout.so_far), *warnings)
    if warnings and not rollout.rounds:
        raise RefusalError(reply.text)
    return reply


def _open_file(path: str) -> Recording:
    """Read a file of games. Raises `InputError` for any other."""
    content = read_game_file(path)
    if not isinstance(record_format := identify(content), Format):
        raise InputError(
            f"That file has one position, not a match. Try: boardbot backgammon --file {path}"
        )
    return read_recording(lambda *_: None, content, record_format)


def _run_review(
    engine: Engine, loop: Runner, file: Recording, game: str | None
) -> tuple[Reply, Findings]:
    """Review the file, or the one `game` that needs a review of its own. Raises `InputError`.

    Any warning that the review is incomplete is printed, since it holds for all its uses.
    """
    reviewer, count = KINDS[file.kind].reviewer, len(file.games)
    if reviewer.is_by_game and count > 1 and game is None:
        raise InputError(f"That file has {count:,} games. Choose one with --game.")
    chosen = _place_in(game, count, "game") if reviewer.is_by_game else 1
    games = [file.games[number - 1].data for number in reviewer.games_with(chosen, count)]
    review, warnings = loop.run(reviewer.run(engine, 0, games, file.review, _print_progress))
    for warning in warnings:
        print_reply(Reply(warning))
    return review.reply(), review.findings(chosen)


def _scenes(file: Recording, found: Sequence[Finding]) -> list[Scene]:
    games = {number: game.data for number, game in enumerate(file.games, 1)}
    return KINDS[file.kind].reviewer.scenes(games, found)


def _place_in(text: str | None, count: int, name: str) -> int:
    """Read a flag's number, by default 1. Raises `InputError` unless it is from 1 to `count`."""
    place = number(text, f"The {name}")
    if place is not None and not 1 <= place <= count:
        raise InputError(f"There is no {name} {place}. Choose a number from 1 to {count}.")
    return place or 1


def replay(arguments: Arguments) -> int:
    """Run `boardbot replay`. Raises `InputError` for a wrong file or flag."""
    flags = arguments.flags
    if not (path := " ".join(arguments.values) or flags.get("file")):
        raise InputError("Give a file: boardbot replay match.mat")
    file = _open_file(path)
    if {"review", "mistakes", "mistake"} & flags.keys():
        return print_reply(_review(file, arguments), flags.get("output"))
    if not {"game", "move", "output"} & flags.keys():
        rows = [(str(place), game.title) for place, game in enumerate(file.games, 1)]
        titles = wrapped_table(("Game", "Summary"), rows, 1)
        return print_reply(Reply(printable(f"{file.summary}\n{titles}")))
    found = KINDS[file.kind].reviewer.findings(file.review, 1)
    return print_reply(_moves(file, found, arguments), flags.get("output"))


def _review(file: Recording, arguments: Arguments) -> Reply:
    flags = arguments.flags
    with _open_engine() as (engine, loop):
        reply, found = _run_review(engine, loop, file, flags.get("game"))
    every = [finding for seat in range(len(found.players)) for finding in found.of(seat)]
    if {"mistake", "mistakes"} & flags.keys() and not every:
        return Reply("The review found no mistakes.")
    if "mistake" in flags:
        shown = every[_place_in(flags["mistake"], len(every), "mistake") - 1]
        (scene,) = _scenes(file, [shown])
        return mistake_reply("", found, shown, scene, View(style(arguments)))
    if "mistakes" in flags:
        return Reply(_mistake_tables(found))
    if every:
        reply = with_lines(reply, "To list every mistake, use --mistakes.")
    if "output" in flags:
        return reply
    marked = [_moves(file, found, arguments).text] if {"game", "move"} & flags.keys() else []
    return with_lines(replace(reply, files=()), *marked)


def _mistake_tables(found: Findings) -> str:
    """List each player's mistakes, with the numbers that `--mistake` takes."""
    parts, first = [], 1
    for seat, name in enumerate(found.players):
        if own := found.of(seat):
            parts.append(f"{printable(name)}'s mistakes, worst first\n{found.table(own, first)}")
            first += len(own)
    return "\n\n".join(filter(None, [*parts, found.credit]))


def _move_table(found: Findings, game: int, frames: Sequence[Frame]) -> str:
    names = {each.side: each.player for each in frames if each.player not in ("", each.side)}
    rows = [
        (str(frame.number), frame.side if frame.player else "", found.marked(game, step, frame))
        for step, frame in enumerate(frames, 1)
    ]
    players = (printable(f"{name} is {side}.") for side, name in names.items())
    return "\n".join([*players, wrapped_table(("Move", "Side", "Played"), rows, 2)])


def _moves(file: Recording, found: Findings, arguments: Arguments) -> Reply:
    """List a game's moves, or draw one of them."""
    flags = arguments.flags
    game = _place_in(flags.get("game"), len(file.games), "game")
    frames = KINDS[file.kind].frames(file.games[game - 1].data)
    if not {"move", "output"} & flags.keys():
        return Reply(_move_table(found, game, frames))
    step = typed_step(frames, flags.get("move", ""))
    frame = frames[step - 1]
    heading = "\n".join([*found.remarks(game, step), f"Game {game}, move {frame.number}"])
    reply = frame.draw(heading, View(style(arguments)), ())
    # A terminal has room for a comment that Discord needs a file for.
    pictures = tuple(each for each in reply.files if each.is_picture)
    comments = (each.content.decode() for each in reply.files if not each.is_picture)
    return with_lines(replace(reply, files=pictures), *comments)


def practice(arguments: Arguments) -> int:
    """Run `boardbot practice` until the positions or the input end. Raises `InputError`."""
    flags, view = arguments.flags, View(style(arguments))
    path = " ".join(arguments.values) or flags.get("file")
    if view.style == "picture":
        raise InputError(
            "Practice in the terminal has no pictures. Use --style classic or compact."
        )
    if path == "-":
        raise InputError("Your answers come from standard input, so give the file by its name.")
    if "player" in flags and not path:
        raise InputError("--player needs a file: boardbot practice match.mat --player Ann")
    with _open_engine() as (engine, loop):
        if path:
            cards = _own_cards(engine, loop, path, flags.get("game"), flags.get("player"))
            cards = (card for card in cards if card.question.is_cube or "cube" not in flags)
        else:
            topic = read_topic(flags.get("game"), cube="cube" in flags) or DEFAULT_KIND.name
            cards = (loop.run(found_card(engine, 0, topic)) for _ in count())
        results = list(_ask_all(engine, loop, cards, view))
    print(f"You got {sum(results)} of {counted(len(results), 'answer')} right.")
    return 0


def _own_cards(
    engine: Engine, loop: Runner, path: str, game: str | None, player: str | None
) -> Iterator[Card]:
    file = _open_file(path)
    _, found = _run_review(engine, loop, file, game)
    if not (wanted := _mistakes_by(found, player)):
        print("The review found no mistakes.")
    for scene in _scenes(file, wanted):
        yield loop.run(mistakes_card(engine, 0, KINDS[scene.kind], scene.packed, scene.files_card))


def _mistakes_by(found: Findings, player: str | None) -> list[Finding]:
    if player is None:
        return list(found.worst_first)
    names = [name.casefold() for name in found.players]
    if (name := player.strip().casefold()) not in names:
        known = " and ".join(map(quote, found.players))
        raise InputError(f"There is no player {quote(player)}. The players are {known}.")
    return found.of(names.index(name))


def _ask_all(engine: Engine, loop: Runner, cards: Iterator[Card], view: View) -> Iterator[bool]:
    """Ask each card, and missed ones again. Yields whether each answer is right."""
    missed: deque[tuple[int, Card]] = deque()
    for asked in count():
        card = None if missed and missed[0][0] <= asked else next(cards, None)
        if card is None and not missed:
            return
        origin = f"Position {asked + 1}" if card else "You missed this before"
        card = card or missed.popleft()[1]
        print_reply(card_reply(card, origin, view))
        if (choice := _choice(card.question.choices)) is None:
            return
        play_on = partial(step_of, engine, 0, card.question, choice)
        step = loop.run(play_on())
        while step and step.moves:
            print_reply(step.draw(step.text, view, ()))
            if (later := _choice([move.label for move in step.moves])) is None:
                return
            step = loop.run(play_on(step.moves[later].value))
        answer = Answer.to(card, choice, step)
        print_reply(verdict_reply(card, answer, "", view))
        print()
        if not answer.is_right:
            missed.append((asked + 1 + _BETWEEN, card))
        yield answer.is_right


def _choice(choices: Sequence[str]) -> int | None:
    """Ask for a choice. Returns `None` to stop."""
    print("\n".join(f"{number}. {label}" for number, label in enumerate(choices, 1)))
    accepted = {str(index + 1): index for index in range(len(choices))}
    accepted |= {label.lower(): index for index, label in enumerate(choices)}
    prompt = f"Type a number from 1 to {len(choices)}, or q to stop: "
    with suppress(EOFError, KeyboardInterrupt):
        while (typed := input(prompt).strip().lower()) != "q":
            if typed in accepted:
                return accepted[typed]
    return None
