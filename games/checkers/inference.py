"""Works out the variant of games that do not state it, from what their moves allow."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from games.checkers.fen import squares_listed
from games.checkers.line import Line, follow
from games.checkers.pdn import WrittenGame
from games.checkers.squares import is_algebraic
from games.checkers.tags import BY_MOVES, UNKNOWN, stated_variant
from games.checkers.variants import AMERICAN, BRAZILIAN, INTERNATIONAL, RUSSIAN, Colour, Variant
from games.errors import InputError

# These are near enough to be recognised by their moves, but lack finer rules and are not played.
_CZECH = replace(RUSSIAN, name="Czech", men_capture_backwards=False, crowns_in_passing=False)
_POOL = replace(RUSSIAN, name="pool", first=Colour.BLACK, crowns_in_passing=False)
_SAMPLE = 40  # games of a file
_OPENING = 2  # moves


def likely_variants(game: WrittenGame) -> list[Variant]:
    """By how the squares are written, the likeliest first.

    Only the position and the first move count: a later typing error must not change the game.
    """
    written = f"{squares_listed(game.tags.get('fen', ''))} {''.join(game.moves[:1])}"
    if is_algebraic(written):
        return [RUSSIAN, BRAZILIAN, AMERICAN]
    if any(int(digits) > AMERICAN.squares[-1] for digits in re.findall(r"\d{1,4}", written)):
        return [INTERNATIONAL]
    return [AMERICAN, INTERNATIONAL]


def play_through(game: WrittenGame, variant: Variant | None = None) -> Line:
    """Follow a game, by default in the variant that it states or else fits best.

    Raises `InputError` for a variant that is not played, or with no position to start from.
    """
    stated, lines = variant or stated_variant(game.tags), []
    for candidate in [stated] if stated else likely_variants(game):
        lines.append(follow(game, candidate))
        if not lines[-1].is_illegal:
            break
    return max(lines, key=lambda line: len(line.moves))


def with_variants(games: Sequence[WrittenGame]) -> list[WrittenGame]:
    """A file's games, with the tag `BY_MOVES` on those that state no variant.

    Games that start alike are judged together, since a short one fits the wrong rules too.
    """
    alike: dict[tuple[Variant, ...], list[int]] = defaultdict(list)
    for index, game in enumerate(games):
        if not _states_variant(game):
            alike[_openers(game)].append(index)
    found = list(games)
    # Where several variants fit, the one goes first that the file has most of in that notation.
    counts = {algebraic: Counter[str]() for algebraic in (False, True)}
    for variants, indexes in sorted(alike.items(), key=lambda group: len(group[0])):
        sample = [games[index] for index in indexes[:: len(indexes) // _SAMPLE + 1]]
        so_far = counts[likely_variants(sample[0])[0].is_algebraic]
        name = _best_fit(sample, sorted(variants, key=lambda variant: -so_far[variant.name]))
        so_far[name] += len(indexes)
        for index in indexes:
            found[index] = replace(games[index], tags=games[index].tags | {BY_MOVES: name})
    return found


def _states_variant(game: WrittenGame) -> bool:
    try:
        return stated_variant(game.tags) is not None
    except InputError:
        return True


def _openers(game: WrittenGame) -> tuple[Variant, ...]:
    """The variants in which a game gets under way, or failing that the likely ones."""
    likely, opening = likely_variants(game), replace(game, moves=game.moves[:_OPENING])
    if likely == [INTERNATIONAL]:
        return (INTERNATIONAL,)
    every = dict.fromkeys([*likely, RUSSIAN, BRAZILIAN, _CZECH, _POOL])
    return tuple([v for v in every if _moves_made(opening, v) is None] or likely)


def _best_fit(games: Sequence[WrittenGame], variants: Sequence[Variant]) -> str:
    """The name of the first variant with the fewest games that break down, or `UNKNOWN`."""
    breakdowns: dict[Variant, list[int]] = {}
    for variant in variants:
        breakdowns[variant] = [n for game in games if (n := _moves_made(game, variant)) is not None]
        if not breakdowns[variant]:
            break

    def misfit(variant: Variant) -> tuple[int, bool, int]:
        return len(breakdowns[variant]), variant in (_CZECH, _POOL), -sum(breakdowns[variant])

    best = min(breakdowns, key=misfit)
    failed = breakdowns[best]
    if 2 * len(failed) <= len(games):
        return best.name
    # One slip is a slip, but games that keep breaking down, or do so at once, have other rules.
    got_under_way = failed[0] > 0 or "fen" in games[0].tags
    is_slip = len(failed) == 1 and got_under_way and best in likely_variants(games[0])
    return best.name if is_slip else UNKNOWN


def _moves_made(game: WrittenGame, variant: Variant) -> int | None:
    """How many come before an illegal one, or `None` if there is none such."""
    try:
        line = follow(game, variant)
    except InputError:  # its FEN cannot be read, which says nothing of the rules
        return None
    return len(line.moves) if line.is_illegal else None


def unplayable(
    games: Sequence[WrittenGame], report: Callable[[int, int], None] = lambda *_: None
) -> dict[int, str]:
    """By number, the cause for each game of a file that cannot be followed to its end.

    `report` hears how many games are done, and of how many.
    """
    causes: dict[int, str] = {}
    for number, game in enumerate(games, 1):
        report(number - 1, len(games))
        try:
            line = play_through(game)
        except InputError as error:
            causes[number] = str(error)
            continue
        if line.fault:
            causes[number] = "A move is illegal." if line.is_illegal else "Some text is no move."
    return causes
