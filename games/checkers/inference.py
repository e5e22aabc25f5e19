"""The variant of games that do not state it, worked out from their moves."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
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
_MANY = 4  # games that break down
_OPENING = 2  # moves


def likely_variants(game: WrittenGame) -> list[Variant]:
    """List the variants that fit how the squares are written, the likeliest first.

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
    line = max(lines, key=lambda line: len(line.moves))
    if line.variant is RUSSIAN and (not stated or (not variant and BY_MOVES in game.tags)):
        _note_if_brazilian_differs(game, line)
    return line


def _note_if_brazilian_differs(game: WrittenGame, line: Line) -> None:
    """Add a remark if Brazilian rules fit too, but would not crown a man in passing."""
    if any(move and len(move.path) > 2 and move.ends_as_king for move in line.moves):
        other = follow(game, BRAZILIAN)
        pairs = zip(line.positions, other.positions, strict=False)
        differing = [
            index for index, (ours, theirs) in enumerate(pairs) if ours.kings != theirs.kings
        ]
        if differing and not other.is_illegal:
            line.remarks[differing[0]] = (
                "I used Russian rules, which crown a man in the middle of a capture. Brazilian "
                "rules also fit this game, and they would not crown it."
            )


def with_variants(games: Sequence[WrittenGame]) -> list[WrittenGame]:
    """Return a file's games, with the tag `BY_MOVES` on those that state no variant.

    Games that start alike are judged together, since a short one fits the wrong rules too.
    """
    alike: dict[tuple[bool, tuple[Variant, ...]], list[int]] = defaultdict(list)
    for index, game in enumerate(games):
        if not _states_variant(game):
            alike[likely_variants(game)[0].is_algebraic, _openers(game)].append(index)
    found = list(games)
    # The clearest games go first. Where several variants fit, or none, the rest follow them.
    counts = {algebraic: Counter[str]() for algebraic in (False, True)}
    for algebraic, variants in sorted(alike, key=lambda key: len(key[1]) or math.inf):
        indexes, so_far = alike[algebraic, variants], counts[algebraic]
        sample = [games[index] for index in indexes[:: len(indexes) // _SAMPLE + 1]]
        if not variants and so_far.total() >= len(indexes):
            name = so_far.most_common(1)[0][0]
        else:
            possible = variants or likely_variants(sample[0])
            name = _best_fit(sample, sorted(possible, key=lambda variant: -so_far[variant.name]))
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
    """Return the variants in which a game gets under way."""
    likely, opening = likely_variants(game), replace(game, moves=game.moves[:_OPENING])
    if likely == [INTERNATIONAL]:
        return (INTERNATIONAL,)
    every = dict.fromkeys([*likely, RUSSIAN, BRAZILIAN, _CZECH, _POOL])
    return tuple(variant for variant in every if _moves_made(opening, variant) is None)


def _best_fit(games: Sequence[WrittenGame], variants: Sequence[Variant]) -> str:
    """Return the name of the first variant with the fewest games that break down, or `UNKNOWN`."""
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
    # A slip is a slip, but games that keep breaking down, or do so at once, have other rules.
    is_rare = len(failed) == 1 or len(failed) < min(len(games), _MANY)
    got_under_way = max(failed) > 0 or "fen" in games[0].tags
    return best.name if is_rare and got_under_way and best in likely_variants(games[0]) else UNKNOWN


def _moves_made(game: WrittenGame, variant: Variant) -> int | None:
    """Count the moves before an illegal one, or return `None` if all are legal."""
    try:
        line = follow(game, variant)
    except InputError:  # its FEN cannot be read, which says nothing of the rules
        return None
    return len(line.moves) if line.is_illegal else None


def followed(game: WrittenGame) -> tuple[Line | None, str]:
    """Play a file's game as far as it goes, and give the cause if that is not to its end.

    There is no line if its variant or its first position cannot be used.
    """
    try:
        line = play_through(game)
    except InputError as error:
        return None, str(error)
    cause = "A move is illegal." if line.is_illegal else "I cannot read some text as a move."
    return line, line.fault and cause
