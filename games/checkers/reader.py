"""The reader of a position and moves as somebody types or pastes them."""

import re

from games.checkers.fen import write_fen
from games.checkers.inference import likely_variants, play_through
from games.checkers.line import Line
from games.checkers.pasted import only_game, pasted_game
from games.checkers.pdn import WrittenGame
from games.checkers.position import Position
from games.checkers.tags import stated_variant
from games.checkers.variants import Variant
from games.errors import InputError, quote
from games.typed import tidy


def read_line(
    position: str | None, moves: str | None, variant: Variant | None = None, size: int | None = None
) -> Line:
    """Play typed moves from a typed position. Raises `InputError` for any fault or ambiguity."""
    game, remark = pasted_game(tidy(position or ""))
    typed = only_game(re.sub(r"(?<!\S)(\d{1,3})\)", r"\1.", tidy(moves or "")))
    game.tags = {"result": "*"} | typed.tags | game.tags  # no typed slip may pass for a result
    game.numbered |= {len(game.moves) + index: n for index, n in typed.numbered.items()}
    game.moves += typed.moves
    game.fault = game.fault or typed.fault
    stated = variant or stated_variant(game.tags)
    line = play_through(game, stated if size is None else _sized(game, stated, size))
    if fault := line.fault or line.ambiguity:
        raise InputError(fault)
    if remark:
        line.remarks[-1] = remark.format(line.positions[0].turn)
    if game.has_variations or typed.has_variations:
        line.remarks[-2] = "I played only the main line, and not the variations in `( )`."
    return line


def copyable(position: Position) -> str:
    """Return the FEN, with the variant wherever the squares alone would not give it."""
    fen = write_fen(position)
    if likely_variants(WrittenGame({"fen": fen}))[0] is position.variant:
        return fen
    return f'[GameType "{position.variant.game_type}"] [FEN "{fen}"]'


def _sized(game: WrittenGame, stated: Variant | None, size: int) -> Variant | None:
    """Return the variant, as far as the size settles it. Raises `InputError` if it fits none."""
    possible = [stated] if stated else likely_variants(game)
    if fitting := [variant for variant in possible if variant.size == size]:
        return fitting[0] if len(fitting) == 1 else None
    sizes = {variant.size for variant in possible}
    board = f"{possible[0].title} has size {possible[0].size}"
    why = board if len(sizes) == 1 else "a position has size 8 or 10"
    raise InputError(f"The size is {quote(size)}, but {why}. Leave `size` out.")
