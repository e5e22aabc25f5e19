"""Reads typed and recorded games, and works out which variant they belong to."""

import re
from collections.abc import Callable, Sequence

from games.checkers.fen import find_fen, write_fen
from games.checkers.line import Line, follow
from games.checkers.pdn import WrittenGame, read_pdn
from games.checkers.position import AMERICAN, INTERNATIONAL, VARIANTS, Position, Variant
from games.errors import InputError, quote
from games.typed import tidy

_OTHER_VARIANT = (
    "The rules are probably another variant's, such as Italian or Frisian. I play only American "
    "checkers and International draughts."
)
_NOT_PLAYED = {
    "22": "Italian",
    "23": "pool",
    "24": "Spanish",
    "25": "Russian",
    "26": "Brazilian",
    "27": "Canadian",
    "28": "Portuguese",
    "29": "Czech",
    "30": "Turkish",
    "31": "Thai",
    "40": "Frisian",
    "41": "Spantsiretti",
}


def read_line(
    position: str | None, moves: str | None, variant: Variant | None = None, size: int | None = None
) -> Line:
    """Play typed moves from a typed position. Raises `InputError` for any fault or ambiguity."""
    game = _typed_moves(tidy(moves or ""))
    game.tags.setdefault("result", "*")  # so that no slip in a typed move passes for a result
    text = tidy(position or "")
    if tag := re.search(r'(?i)\[ ?GameType ?"([^"]*)', text):
        game.tags["gametype"] = tag[1]
    if text and not re.search(r"(?i)(^|\]\s?)start$", text):
        game.tags["fen"] = find_fen(text) or text
    if re.search(r'(?i)\[ ?FEN ?"', text):  # a whole pasted game
        game.moves[:0] = next(read_pdn(text), WrittenGame()).moves
    stated = variant or _tagged_variant(game)
    if size is not None:
        sized = next((v for v in (stated, *VARIANTS.values()) if v and v.size == size), None)
        needed = stated or (INTERNATIONAL if _has_high_square(game) else sized)
        if sized is None or needed is not sized:
            board = (
                f"{needed.title} has size {needed.size}"
                if needed
                else "a position has size 8 or 10"
            )
            raise InputError(f"The size is {quote(size)}, but {board}. Leave `size` out.")
        stated = sized
    line = play_through(game, stated)
    if fault := line.fault or line.ambiguity:
        raise InputError(fault)
    return line


def play_through(game: WrittenGame, variant: Variant | None = None) -> Line:
    """Follow a game, by default in the variant that it states or else fits best.

    Raises `InputError` only if there is no position to start from.
    """
    variant = variant or _tagged_variant(game)
    if variant or _has_high_square(game):
        return follow(game, variant or INTERNATIONAL)
    american = follow(game, AMERICAN)
    if len(american.moves) == len(game.moves):
        return american
    return max(american, follow(game, INTERNATIONAL), key=lambda line: len(line.moves))


def unplayable(
    games: Sequence[WrittenGame], report: Callable[[int, int], None] = lambda *_: None
) -> dict[int, str]:
    """By number, the likely cause for each game of a file that cannot be followed to its end.

    `report` hears how many games are done, and of how many.
    """
    causes: dict[int, str] = {}
    unexplained: dict[int, bool] = {}  # whether the game got under way
    for number, game in enumerate(games, 1):
        report(number - 1, len(games))
        try:
            line = play_through(game)
        except InputError as error:
            causes[number] = str(error)
            continue
        if line.is_illegal:
            causes[number] = "A move is illegal."
            if "gametype" not in game.tags:
                unexplained[number] = bool(line.moves) or "fen" in game.tags
        elif game.fault:
            causes[number] = game.fault if game.is_algebraic else "Some text is no move."
    # One slip is a slip, but a file that keeps breaking down, or does so at once, has other rules.
    is_most = 2 * len(unexplained) > len(games)
    if is_most and (len(unexplained) > 1 or not any(unexplained.values())):
        causes |= dict.fromkeys(unexplained, _OTHER_VARIANT)
    return causes


def copyable(position: Position) -> str:
    """The FEN, with the variant wherever the squares alone would not give it."""
    fen = write_fen(position)
    if position.variant is AMERICAN or _has_high_square(WrittenGame({"fen": fen})):
        return fen
    return f'[GameType "{position.variant.game_type}"] [FEN "{fen}"]'


def _typed_moves(text: str) -> WrittenGame:
    games = list(read_pdn(re.sub(r"(?<!\S)(\d{1,3})\)", r"\1.", text)))
    if text and len(games) != 1:
        problem = "That is several games" if games else f"I cannot read {quote(text)} as moves"
        raise InputError(
            f"{problem}. Write them like `11-15 23-19 8-11`, or send a file to `/replay`."
        )
    return games[0] if games else WrittenGame()


def _tagged_variant(game: WrittenGame) -> Variant | None:
    number = game.tags.get("gametype", "").partition(",")[0].strip()
    for variant in VARIANTS.values():
        if number == str(variant.game_type):
            return variant
    if number:
        raise InputError(
            f"GameType {quote(number)} is {_NOT_PLAYED.get(number, 'another kind of')} draughts, "
            "and I play only International (20) and American (21)."
        )
    return None


def _has_high_square(game: WrittenGame) -> bool:
    """Only the position and the first move count: a later typing error must not change the game."""
    written = re.sub(r":[HF]\d+", "", game.tags.get("fen", "")) + " " + "".join(game.moves[:1])
    return any(int(digits) > AMERICAN.squares[-1] for digits in re.findall(r"\d{1,4}", written))
