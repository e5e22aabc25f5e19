"""`boardbot analyze`, `replay` and `practice`, which run the engine for one command."""

import asyncio
import sys
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Protocol, TypeVar

from bot.core.markdown import escape, printable
from bot.core.replies import File, Reply, with_lines
from bot.core.styles import View
from bot.features.analysis.backgammon import Question, Study, read_question
from bot.features.analysis.checkers import moves_analysis, read_moves_question
from bot.features.analysis.rollouts import TRIALS, plan, rollout_reply, run_rollout
from bot.features.analysis.studies import STUDIES, analysis
from bot.features.kinds.recording import Recording, typed_step
from bot.features.kinds.registry import KINDS
from bot.features.practice.replies import (
    Card,
    card_reply,
    files_card,
    found_card,
    mistakes_card,
    verdict_reply,
)
from bot.features.replay import backgammon_review, checkers_review
from bot.features.replay.backgammon_review import (
    Review,
    findings,
    review_match,
    review_reply,
    with_match_chances,
)
from bot.features.replay.checkers_review import game_review_reply, review_game
from bot.features.replay.reading import read_upload
from bot.features.replay.replies import Finding, Findings, mistake_reply
from bot.features.replay.viewer import scenes
from bot.terminal.boards import given_position
from bot.terminal.console import Arguments, number, print_reply, read_game_file, style
from bot.workers.batches import progress_bar
from bot.workers.engine import Engine
from bot.workers.pool import Pool
from games.backgammon.files.saved import SavedPosition, without_analysis
from games.counts import counted
from games.errors import InputError, quote
from games.records import Format, identify

T = TypeVar("T")
_STUDIES: dict[str, Study] = {"more": "more", "compare": "vs", "rolls": "rolls", "scores": "scores"}
_BETWEEN = 3  # new positions before a missed one comes back


class Runner(Protocol):
    """Gives the engine to some work, and waits for it."""

    def __call__(self, work: Callable[[Engine], Awaitable[T]]) -> T:
        """Raises whatever the work does."""


@contextmanager
def engine_runner() -> Iterator[Runner]:
    """The workers start with the first job, and end with the block."""
    engine = Engine(Pool("analyses", size=2, queue=2))

    def run(work: Callable[[Engine], Awaitable[T]]) -> T:
        async def wait() -> T:
            return await work(engine)

        return runner.run(wait())

    with asyncio.Runner() as runner:
        try:
            yield run
        finally:
            runner.run(engine.pool.retire())


async def print_progress(text: str) -> None:
    """Apart from the output, which may go to a file."""
    print(text, file=sys.stderr)


def analyze(arguments: Arguments) -> int:
    """Raises `InputError` for a wrong position or flag, and whatever `Engine.run` does."""
    flags = arguments.flags
    switches = [name for name in (*_STUDIES, "rollout") if name in flags]
    if len(switches) > 1:
        raise InputError(f"Give either --{switches[0]} or --{switches[1]}, not both.")
    given = given_position(arguments)
    options = without_analysis(given), flags.get("moves"), flags.get("dice")
    with engine_runner() as run:
        if checkers := read_moves_question(*options, flags.get("variant")):
            if switches:
                raise InputError(f"--{switches[0]} is only for backgammon.")
            reply = run(lambda engine: moves_analysis(engine.pool, 0, checkers))
        elif "rollout" in flags:
            reply = _rollout(run, read_question(*options))
        else:
            reply = _answer(run, read_question(*options), given, "".join(switches), arguments)
    return print_reply(reply, flags.get("output"))


def _answer(
    run: Runner,
    question: Question,
    given: SavedPosition | str | None,
    switch: str,
    arguments: Arguments,
) -> Reply:
    view = View(style(arguments))
    if switch or len(question.plays) > 1:
        study = STUDIES[_STUDIES[switch or "compare"]]
        return run(lambda engine: study(engine, 0, question, view))
    wants_board = bool({"style", "output"} & arguments.flags.keys())
    return run(lambda engine: analysis(engine, 0, question, view if wants_board else None, given))


def _rollout(run: Runner, question: Question) -> Reply:
    rollout = run(lambda engine: plan(engine, 0, question))

    async def report() -> None:
        await print_progress(progress_bar("Truncated rollout", rollout.so_far.trials / TRIALS))

    with suppress(KeyboardInterrupt):  # as Stop does
        run(lambda engine: run_rollout(engine, rollout, report))
    return rollout_reply(rollout.position, rollout.plays, rollout.so_far)


@dataclass(frozen=True)
class Opened:
    """A file that has been read, and the review that it carries."""

    recording: Recording
    review: Review | None

    @property
    def games(self) -> dict[int, str]:
        """Each game's `data`, by number."""
        return {place: game.data for place, game in enumerate(self.recording.games, 1)}


def open_file(path: str) -> Opened:
    """Raises `InputError` unless it holds games."""
    content = read_game_file(path)
    if not isinstance(record_format := identify(content), Format):
        raise InputError(
            f"That is one position, not a match. Try: boardbot backgammon --file {path}"
        )
    recording, review = read_upload(lambda *_: None, content, record_format)
    return Opened(recording, Review.load(review) if review else None)


async def reviewed(engine: Engine, file: Opened, game: str | None) -> tuple[Reply, Findings]:
    """Of a match, or of one `game` of checkers. Raises `InputError` if there is no such game."""
    games = list(file.games.values())
    if KINDS[file.recording.kind].is_reviewed_by_game:
        if len(games) > 1 and game is None:
            raise InputError(f"That file has {len(games):,} games. Choose one with --game.")
        chosen = place_in(game, len(games), "game")
        of_game = await review_game(engine.pool, 0, games[chosen - 1], print_progress)
        return game_review_reply(of_game), checkers_review.findings(of_game, chosen)
    if file.review:
        of_match = await with_match_chances(engine, 0, file.review, games)
    else:
        of_match = await review_match(engine, 0, games, print_progress)
    return review_reply(of_match), backgammon_review.findings(of_match)


def place_in(text: str | None, count: int, name: str) -> int:
    """A flag's number, by default 1. Raises `InputError` unless it runs from 1 to `count`."""
    place = number(text, f"The {name}")
    if place is not None and not 1 <= place <= count:
        raise InputError(f"There is no {name} {place}: they run from 1 to {count}.")
    return place or 1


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


def practice(arguments: Arguments) -> int:
    """Asks until the positions or the input end. Raises `InputError` for a wrong file or flag."""
    flags, view = arguments.flags, View(style(arguments))
    path = " ".join(arguments.values) or flags.get("file")
    if view.style == "picture":
        raise InputError("Practice in the terminal is text, so the style is classic or compact.")
    if path == "-":
        raise InputError("Your answers come from standard input, so give the file by its name.")
    if "player" in flags and not path:
        raise InputError("--player needs a file: boardbot practice match.mat --player Ann")
    with engine_runner() as run:
        if path:
            cards = _own_cards(run, path, flags.get("game"), flags.get("player"))
        else:
            cards = _found_cards(run, flags.get("game", "backgammon"))
        results = list(_sitting(cards, view))
    print(f"Right: {sum(results)} of {counted(len(results), 'answer')}.")
    return 0


def _found_cards(run: Runner, name: str) -> Iterator[Card]:
    if not (kind := KINDS.get(name.strip().lower())):
        raise InputError(f"The game is one of {', '.join(KINDS)}, not {quote(name)}.")
    while True:
        yield run(partial(found_card, user_id=0, kind=kind))


def _own_cards(run: Runner, path: str, game: str | None, player: str | None) -> Iterator[Card]:
    file = open_file(path)
    _, found = run(lambda engine: reviewed(engine, file, game))
    if not (wanted := _mistakes_by(found, player)):
        print("The review has found no mistake.")
    shown = scenes(KINDS[file.recording.kind], file.games, wanted)
    for finding, scene in zip(wanted, shown, strict=True):
        kind, files = KINDS[scene.kind], files_card(finding, scene, found.credit)
        yield run(partial(mistakes_card, user_id=0, kind=kind, packed=scene.packed, files=files))


def _mistakes_by(found: Findings, player: str | None) -> list[Finding]:
    if player is None:
        return list(found.worst_first)
    names = [name.casefold() for name in found.players]
    if (name := player.strip().casefold()) not in names:
        raise InputError(f"The players are {' and '.join(map(quote, found.players))}.")
    return found.of(names.index(name))


def _sitting(cards: Iterator[Card], view: View) -> Iterator[bool]:
    """Whether each answer is right."""
    missed: deque[tuple[int, Card]] = deque()
    for asked in count():
        card = None if missed and missed[0][0] <= asked else next(cards, None)
        if card is None and not missed:
            return
        origin = f"Position {asked + 1}" if card else "You missed this before"
        card = card or missed.popleft()[1]
        print_reply(card_reply(card, origin, view))
        if (choice := _choice(card)) is None:
            return
        print_reply(verdict_reply(card, choice, "", view))
        print()
        if choice not in card.question.right:
            missed.append((asked + 1 + _BETWEEN, card))
        yield choice in card.question.right


def _choice(card: Card) -> int | None:
    """`None` to stop."""
    choices = card.question.choices
    print("\n".join(f"{number}. {label}" for number, label in enumerate(choices, 1)))
    accepted = {str(index + 1): index for index in range(len(choices))}
    accepted |= {label.lower(): index for index, label in enumerate(choices)}
    with suppress(EOFError, KeyboardInterrupt):
        while (typed := input(f"1 to {len(choices)}, or q to stop: ").strip().lower()) != "q":
            if typed in accepted:
                return accepted[typed]
    return None
