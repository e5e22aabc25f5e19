"""Reads a position and moves as somebody types or pastes them."""

import re
from contextlib import suppress

from games.checkers.diagram import holds_diagram, read_diagram
from games.checkers.fen import find_fen, read_fen, squares_listed, write_fen
from games.checkers.inference import likely_variants, play_through
from games.checkers.line import Line
from games.checkers.links import NO_FEN, link_tags
from games.checkers.pdn import WrittenGame, read_pdn
from games.checkers.position import Position
from games.checkers.squares import is_algebraic
from games.checkers.tags import NOT_PLAYED, stated_variant
from games.checkers.variants import INTERNATIONAL, VARIANTS, Variant
from games.errors import InputError, quote
from games.typed import tidy

_TAG = re.compile(r'\[ ?\w{1,40} ?"')
_START = re.compile(r"(^|\]\s?)start$", re.IGNORECASE)
_TITLE = re.compile(
    rf"\b({'|'.join([*VARIANTS, *NOT_PLAYED.values()])}) (?:draughts|checkers)\b", re.IGNORECASE
)
_TO_MOVE = re.compile(r"\b(White|Black) to (?:move|play)\b", re.IGNORECASE)
_HAS_MOVED = re.compile(r"\b(White|Black) (?:played )?[a-h]?\d\d?[-x:]")  # as /play lists moves


def read_variant(name: str | None) -> Variant | None:
    """The option `variant`, if it was given. Raises `InputError` for an unknown one."""
    if name and name.strip().lower() not in VARIANTS:
        *others, last = VARIANTS
        raise InputError(f"The variant is {', '.join(others)} or {last}, not {quote(name)}.")
    return VARIANTS[name.strip().lower()] if name else None


def holds_checkers(text: str) -> bool:
    """Whether a text is meant as a checkers position or game, even a faulty one.

    Raises `InputError` if it is too long, or as `find_fen` does.
    """
    text = tidy(text)
    if link_tags(text) is not None or find_fen(text) or holds_diagram(text):
        return True
    game = next(read_pdn(text), WrittenGame())
    is_game = game.moves and not game.fault and (_TAG.search(text) or is_algebraic(game.moves[0]))
    return bool(is_game) or "gametype" in game.tags


def holds_solution(text: str) -> bool:
    """Whether a text is a problem as PDN has it: a FEN in its tag, and then moves."""
    game = next(read_pdn(text), WrittenGame())
    return "fen" in game.tags and bool(game.moves)


def read_line(
    position: str | None, moves: str | None, variant: Variant | None = None, size: int | None = None
) -> Line:
    """Play typed moves from a typed position. Raises `InputError` for any fault or ambiguity."""
    game, remark = pasted_game(tidy(position or ""))
    typed = _only_game(re.sub(r"(?<!\S)(\d{1,3})\)", r"\1.", tidy(moves or "")))
    game.tags = {"result": "*"} | typed.tags | game.tags  # no typed slip may pass for a result
    game.moves += typed.moves
    game.fault = game.fault or typed.fault
    stated = variant or stated_variant(game.tags)
    line = play_through(game, stated if size is None else _sized(game, stated, size))
    if fault := line.fault or line.ambiguity:
        raise InputError(fault)
    if remark:
        line.remarks[-1] = remark.format(line.positions[0].turn)
    return line


def pasted_game(text: str) -> tuple[WrittenGame, str]:
    """A FEN, a link, our own board, `start` or a whole game, and what had to be assumed.

    Raises `InputError` for several games, a link without a FEN, or a damaged board.
    """
    game, remark, link = WrittenGame(), "", link_tags(text)
    if tag := _TAG.search(text):
        game = _only_game(text[tag.start() :], or_none=True)
        game.fault = game.fault if game.has_unread_moves else ""  # else it is talk after the game
    elif title := _TITLE.search(text):
        game.tags["variant"] = title[1].title()
    if "fen" in game.tags or game.moves or not text or _START.search(text):
        return game, remark
    if link and "fen" in link:
        is_plain = not is_algebraic(squares_listed(link["fen"]))
        game.tags |= ({"variant": INTERNATIONAL.name} if is_plain else {}) | link
    elif holds_diagram(text):
        variant, pieces = read_diagram(text)
        turn, remark = _turn_in(text)
        game.tags |= {"variant": variant.name, "fen": find_fen(text) or f"{turn}:{pieces}"}
        if read_fen(game.tags["fen"], variant)[2:] != read_fen(f"?:{pieces}", variant)[2:]:
            raise InputError("That board and the FEN with it differ. Paste only one of them.")
        remark = "" if find_fen(text) else remark
    elif fen := find_fen(text):
        game.tags["fen"] = fen
    elif link is not None and not tag:
        raise InputError(NO_FEN)
    elif not (tag and text.endswith(("]", "*"))):
        return _moves_or_fen(text, game), remark
    return game, remark


def copyable(position: Position) -> str:
    """The FEN, with the variant wherever the squares alone would not give it."""
    fen = write_fen(position)
    if likely_variants(WrittenGame({"fen": fen}))[0] is position.variant:
        return fen
    return f'[GameType "{position.variant.game_type}"] [FEN "{fen}"]'


def _turn_in(text: str) -> tuple[str, str]:
    """The side to move as a FEN has it, and a remark with a gap for it unless the text says."""
    if said := _TO_MOVE.search(text):
        return said[1][0].upper(), ""
    movers = _HAS_MOVED.findall(text)
    turn = {"White": "B", "Black": "W"}[movers[-1]] if movers else "?"
    return turn, "I took it to be {}'s move. To say, add `White to move` or `Black to move`."


def _moves_or_fen(text: str, game: WrittenGame) -> WrittenGame:
    """Moves in the place of a position are played. Anything else fails as a FEN, and says why."""
    with suppress(InputError):
        if not (played := _only_game(text)).fault:
            return played
    game.tags["fen"] = text
    return game


def _only_game(text: str, *, or_none: bool = False) -> WrittenGame:
    games = list(read_pdn(text))
    if len(games) > 1 or (text and not games and not or_none):
        problem = "That is several games" if games else f"I cannot read {quote(text)} as moves"
        raise InputError(
            f"{problem}. Write them like `11-15 23-19 8-11`, or send a file to `/replay`."
        )
    return games[0] if games else WrittenGame()


def _sized(game: WrittenGame, stated: Variant | None, size: int) -> Variant | None:
    """The variant, as far as the size settles it. Raises `InputError` if it fits none."""
    possible = [stated] if stated else likely_variants(game)
    if fitting := [variant for variant in possible if variant.size == size]:
        return fitting[0] if len(fitting) == 1 else None
    sizes = {variant.size for variant in possible}
    board = f"{possible[0].title} has size {possible[0].size}"
    why = board if len(sizes) == 1 else "a position has size 8 or 10"
    raise InputError(f"The size is {quote(size)}, but {why}. Leave `size` out.")
