"""Portable Draughts Notation: splits a file into games, without playing them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import fill

from games.errors import quote
from games.typed import plain

MAX_MOVES = 1000

SET_UP = "/"
"""Starts an entry of `moves` that is a FEN, and sets up a new position."""

_TOKEN = re.compile(
    r"""
    (?P<skip> (?!0\.5) \d{1,4}\.+ | \.+ | [!?,;]+ | \$\d+ | %[^\n]* )
    # A comment that is never closed must not swallow the next game.
    | (?P<comment> \{ (?: (?!\n\[\w{1,40}\ ") [^}] )*+ \}? )
    | \[ \ ? (?P<tag> \w{1,40} ) \s{0,9}
        " (?P<value> (?: \\(?!"\ ?\]\s*(?:\n|\Z)). | "(?!\ ?\]) | [^"\n] ){0,400}+ ) "\ ?\]
    | (?P<result> \* | (?: (?:1/2|½|0\.5) (?: \ ?-\ ? (?:1/2|½|0\.5) )?
        | 1[+-]?\ ?-\ ?1[+-]? | \d\d?\ ?-\ ?0 | 0\ ?-\ ?\d\d? ) (?![\dx]) )
    | (?P<move> \d{1,3} (?: \ ?[-xX:]\ ? \d{1,3} ){1,40} )
    | / \s{0,9} (?: FEN \s{0,9} )? "? (?P<setup> [WB?]: [^"/]{0,400}+ ) "? \s{0,9} /
    | (?P<open> \( ) | (?P<close> \) )
    | (?P<unknown> [^\s(){\[]+ | \S )
    """,
    re.VERBOSE,
)
# Names keep their look-alike characters, which could otherwise end the tag.
_PROPER_TAG = re.compile(r'(\[(?!FEN|Result)\w{1,40} "(?:\\.|[^"\\\n]){0,400}+"\])')
_ALGEBRAIC = re.compile(r"[a-h][1-8][-x:]?[a-h][1-8]", re.IGNORECASE)
ALGEBRAIC = "I do not read squares written like `c3-d4`."


@dataclass
class WrittenGame:
    """A game's tags and moves as the file has them, legal or not."""

    tags: dict[str, str] = field(default_factory=dict)
    """With lower-case names."""
    moves: list[str] = field(default_factory=list)
    fault: str = ""
    """What ended the reading of its moves early."""
    is_algebraic: bool = False
    """Whether that was a move like `c3-d4`."""


def read_pdn(text: str) -> Iterator[WrittenGame]:
    """Comments and variations are passed over. A game that cannot be read carries its fault."""
    parts = _PROPER_TAG.split(text)
    parts[::2] = map(plain, parts[::2])
    game, depth, has_body = WrittenGame(), 0, False
    for token in _TOKEN.finditer("".join(parts)):
        kind = token.lastgroup
        if kind == "skip" or (kind == "comment" and token[0].endswith("}")):
            continue
        if kind == "value":
            name = token["tag"].lower()
            if has_body or name in game.tags:
                yield from _finished(game, depth)
                game, depth, has_body = WrittenGame(), 0, False
            game.tags[name] = re.sub(r'\\(["\\])', r"\1", token["value"]).strip()
            continue
        has_body = True
        if kind == "open" or (kind == "close" and depth):
            depth += 1 if kind == "open" else -1
        elif depth:
            continue
        elif kind == "result":
            game.tags.setdefault("result", token[0])
            yield from _finished(game, depth)
            game, has_body = WrittenGame(), False
        elif not game.fault:
            _add(game, token)
    yield from _finished(game, depth)


def write_pdn(tags: Mapping[str, str], moves: Sequence[str]) -> str:
    """One game from the start. In PDN 3.0 it ends in `*`, and its result is a tag."""
    numbered = (move if i % 2 else f"{i // 2 + 1}.\0{move}" for i, move in enumerate(moves))
    body = fill(" ".join([*numbered, "*"]), 79, break_on_hyphens=False).replace("\0", " ")
    header = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    return f"{header}\n{body}\n"


def _escaped(value: str) -> str:
    """PDN's only escape is for a quote, so a last backslash is kept from the closing one."""
    return re.sub(r'"|\\(?=["\\])', r"\\\g<0>", value) + " " * value.endswith("\\")


def _add(game: WrittenGame, token: re.Match[str]) -> None:
    kind = token.lastgroup
    if kind == "comment":
        game.fault = "A comment is never closed with `}`."
    elif kind not in ("move", "setup"):
        game.is_algebraic = bool(_ALGEBRAIC.match(token[0]))
        unreadable = f"I cannot read {quote(token[0])} as a move."
        game.fault = ALGEBRAIC if game.is_algebraic else unreadable
    elif len(game.moves) == MAX_MOVES:
        game.fault = f"A game can have {MAX_MOVES:,} moves at most."
    elif kind == "move":
        game.moves.append(token[0].replace(" ", ""))
    elif game.moves or token["setup"].endswith("::"):
        game.moves.append(SET_UP + token["setup"])
    else:
        game.tags["fen"] = token["setup"]


def _finished(game: WrittenGame, depth: int) -> Iterator[WrittenGame]:
    if depth and not game.fault:
        game.fault = "A variation is never closed with `)`."
    if game.moves or game.tags.keys() - {"result"} or game.is_algebraic:
        yield game
