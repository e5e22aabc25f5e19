"""`boardbot practice`. It stores nothing, so a missed position comes back in the same sitting."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count

from bot.core.styles import View
from bot.features.kinds.registry import KINDS
from bot.features.practice.card import Card, files_card
from bot.features.practice.making import found_card, mistakes_card
from bot.features.practice.replies import card_reply, verdict_reply
from bot.features.replay.review.findings import Finding, Findings
from bot.features.replay.review.stored import scenes
from bot.terminal.arguments import Arguments
from bot.terminal.console import print_reply, style
from bot.terminal.study.engine import Runner, engine_runner
from bot.terminal.study.reviews import open_file, reviewed
from games.counting import counted
from games.errors import InputError, quote

_BETWEEN = 3  # new positions before a missed one comes back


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
