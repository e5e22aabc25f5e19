"""Positions as PDN's FEN: `B:W21-32:B1-12` or `W:Wa1,c3:Bb8`, with K before a king."""

import re

from games.checkers.position import Position
from games.checkers.squares import ALGEBRAIC, is_algebraic, read_square, square_name
from games.checkers.variants import Colour, Variant, mask, squares_in
from games.errors import InputError, quote

_COLOURS = {"W": Colour.WHITE, "B": Colour.BLACK}
_SQUARES = rf"(?: K \ ? )? (?: {ALGEBRAIC} | \d{{1,4}} (?: \ ? - \ ? K? \d{{1,4}} )? )"  # K30, 1-12
_SIDE = rf"\ ? : \ ? [WB] \ ? (?: {_SQUARES} (?: (?: \ ? , \ ? | \  ) {_SQUARES} )* ,? )?"  # :B1,K2
# Whatever clings to the end belongs to the FEN, so that a typing error is named and not dropped.
_IN_TEXT = re.compile(
    rf"""                                  # B:W21,22,K30:B1-12
    (?<! [\w:] )
    (?: W: (?= [WB]:[WB] [^:]{{0,400}} :[WB] ) )?  # py-draughts' extra `W:`
    [WB?] {_SIDE} {_SIDE}
    (?! \w ) \S* (?: \ \d \S* | (?<= , ) \ [^\s\d]{{1,2}} \d \S* )*
    """,
    re.VERBOSE | re.IGNORECASE,
)


def find_fen(text: str) -> str | None:
    """Find a FEN in its tag, or anywhere in a message. Return `None` if there is none.

    Raises `InputError` if what follows it could be more squares or a move.
    """
    if tagged := re.search(r'(?i)\[ ?FEN ?"([^"]*)', text):
        return tagged[1]
    text = re.sub(r"(?<=[,:])\s+| {2,}", " ", text)
    found = _IN_TEXT.search(text)
    if not found:
        return None
    fen = found[0].rstrip(".,;?!)*_|")
    # Where commas part the squares, a number after a bare space may start a sentence.
    _, *loose = re.split(r"(?<=\d) (?=[a-h]?\d)", re.split("[,:]", fen)[-1], maxsplit=1)
    if loose and "," in fen and ("," in fen.rpartition(":")[2] or " " not in loose[0]):
        if re.match(r" [^\W\d]", text[found.start() + len(fen) :]):
            return fen.removesuffix(f" {loose[0]}")
        if re.search(r"\d[-x][a-h]?\d", loose[0]):
            raise InputError(
                f"I cannot tell whether {quote(loose[0])} is squares or a move. Put a comma "
                "before squares, and give moves in `moves`."
            )
    return fen


def read_fen(text: str, variant: Variant) -> Position:
    """Read a FEN. A `?` for the side to move means the side that moves first.

    Raises `InputError` if it is unreadable, or lists a square twice or one that the variant lacks.
    """
    turn, *sides = _parts(text)
    if len(sides) == 3 and sides[0] in _COLOURS:  # py-draughts put `W:` before the side to move
        turn, *sides = sides
    if turn not in ("W", "B", "?") or sorted(side[:1] for side in sides) != ["B", "W"]:
        raise InputError(f"I cannot read {quote(text)} as a position. {_example(variant)}")
    if re.search(rf"\bK?{ALGEBRAIC}\b.*\bK?\d", squares_listed(text)):
        raise InputError(
            "That FEN has a number after squares like `c3`. If it is a move, put it in `moves`."
        )
    pieces: dict[int, tuple[Colour, bool]] = {}
    for side in sides:
        listed = re.sub(r" ?- ?", "-", " ".join(side[1:].replace(",", " ").split()))
        for word in listed.replace("K ", "K").split():
            for square in _squares(word, variant):
                if square in pieces:
                    name = word.lstrip("K").lower() if is_algebraic(word) else square
                    raise InputError(f"Square {name} is listed twice.")
                pieces[square] = (_COLOURS[side[0]], word.startswith("K"))
    white, black = (mask(s for s in pieces if pieces[s][0] is colour) for colour in Colour)
    kings = mask(square for square in pieces if pieces[square][1])
    return Position(variant, _COLOURS.get(turn, variant.first), white, black, kings)


def squares_listed(text: str) -> str:
    """Return a FEN without its colours and counters, since `B1` and `F1` look like squares."""
    return " ".join(side[1:] for side in _parts(text)[1:])


def _parts(text: str) -> list[str]:
    turn, *sides = (part.strip() for part in text.upper().strip(" .\n\"'").split(":"))
    return [turn, *(side for side in sides if not re.fullmatch(r"[HF]\d+", side))]  # move counters


def to_be_crowned(position: Position) -> int:
    """Return the men on their own crowning row, where only a king can stand."""
    rows = position.variant.crowning_row
    return sum(position.pieces(colour) & rows[colour] for colour in Colour) & ~position.kings


def write_fen(position: Position) -> str:
    """Write a FEN like `B:W21,22,K30:B1,2`: the side to move, then every square singly."""
    variant, sides = position.variant, []
    for colour in Colour:
        names = {square_name(variant, s): s for s in squares_in(position.pieces(colour))}
        in_order = sorted(names) if variant.is_algebraic else names
        sides.append(colour[0] + ",".join("K" * position.is_king(names[n]) + n for n in in_order))
    return ":".join([position.turn[0], *sides])


def _squares(word: str, variant: Variant) -> range:
    found = re.fullmatch(rf"K?(?:({ALGEBRAIC})|(\d{{1,4}})(?:-K?(\d{{1,4}}))?)", word)
    if not found or (found[3] and int(found[2]) > int(found[3])):
        typed = word[:1] + word[1:].lower() if word.startswith("K") else word.lower()
        raise InputError(f"I cannot read {quote(typed)} as a square. {_example(variant)}")
    first = read_square(found[1] or found[2], variant)
    return range(first, (read_square(found[3], variant) if found[3] else first) + 1)


def _example(variant: Variant) -> str:
    fen = "B:Wa1,c1,Ke3:Bb8,d8" if variant.is_algebraic else "B:W21,22,K30:B1-4"
    return f"A FEN looks like `{fen}`."
