"""Portable Draughts Notation: splits a file into games, without playing them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import fill

from games.errors import quote
from games.typed import plain

MAX_MOVES = 1000

_TOKEN = re.compile(
    r"""
    (?P<skip> \d{1,4}\.+ | \.+ | [!?,;]+ | \$\d+ | %[^\n]*
        # A comment that is never closed must not swallow the next game.
        | \{ (?: (?!\n\[\w{1,40}\ ") [^{}] )*+ \} )
    | \[ \ ? (?P<tag> \w{1,40} ) \s{0,9}
        " (?P<value> (?: \\. | "(?!\ ?\]) | [^"\\\n] ){0,400}+ ) "\ ?\]
    | (?P<result> \* | (?: (?:1/2|½) (?: \ ?-\ ? (?:1/2|½) )?
        | 1\ ?-\ ?1 | \d\d?\ ?-\ ?0 | 0\ ?-\ ?\d\d? ) (?![\dx]) )
    | (?P<move> \d{1,3} (?: \ ?[-xX:]\ ? \d{1,3} ){1,40} )
    | (?P<open> \( ) | (?P<close> \) )
    | (?P<unknown> [^\s(){\[]+ | \S )
    """,
    re.VERBOSE,
)


@dataclass
class WrittenGame:
    tags: dict[str, str] = field(default_factory=dict)
    """With lower-case names."""
    moves: list[str] = field(default_factory=list)
    fault: str = ""
    """What ended the reading of its moves early."""


def read_pdn(text: str) -> Iterator[WrittenGame]:
    """Comments and variations are passed over. A game that cannot be read carries its fault."""
    game, depth, has_body = WrittenGame(), 0, False
    for token in _TOKEN.finditer(plain(text)):
        kind = token.lastgroup
        if kind == "skip":
            continue
        if kind == "value":
            name = token["tag"].lower()
            if has_body or name in game.tags:
                yield from _finished(game, depth)
                game, depth, has_body = WrittenGame(), 0, False
            game.tags[name] = re.sub(r"\\(.)", r"\1", token["value"]).strip()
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
        elif game.fault:
            continue
        elif kind != "move":
            game.fault = f"I cannot read {quote(token[0])} as a move."
        elif len(game.moves) == MAX_MOVES:
            game.fault = f"A game can have {MAX_MOVES:,} moves at most."
        else:
            game.moves.append(token[0].replace(" ", ""))
    yield from _finished(game, depth)


def write_pdn(tags: Mapping[str, str], moves: Sequence[str]) -> str:
    """One game from the start. `tags` holds its `Result`."""
    escaped = {name: re.sub(r'(["\\])', r"\\\1", value) for name, value in tags.items()}
    numbered = (move if i % 2 else f"{i // 2 + 1}.\0{move}" for i, move in enumerate(moves))
    body = fill(" ".join([*numbered, tags["Result"]]), 79, break_on_hyphens=False)
    header = "".join(f'[{name} "{value}"]\n' for name, value in escaped.items())
    return f"{header}\n{body}\n".replace("\0", " ")


def _finished(game: WrittenGame, depth: int) -> Iterator[WrittenGame]:
    if depth and not game.fault:
        game.fault = "A variation is never closed with `)`."
    if game.moves or game.tags.keys() - {"result"}:
        yield game
