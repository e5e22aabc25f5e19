"""The games of an SGF file as lists of nodes, and backgammon's letters for the points."""

import codecs
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from sgfmill import sgf_grammar

from games.backgammon.board import BAR, OFF, opposite
from games.errors import InputError, quote

MAX_NODES = 10_000
_MAX_VALUES = 250_000  # the analysis of a match that fills a whole file has 135,000
_BROKEN = "That SGF file is {}. Save it again, and send the whole file."
_BACKGAMMON = "6"
_LETTERS = "abcdefghijklmnopqrstuvwx"
_BAR_AND_OFF = {"y": BAR, "z": OFF}
_WHITES_PLACES = {letter: point for point, letter in enumerate(_LETTERS, 1)} | _BAR_AND_OFF
_BLACKS_PLACES = {letter: opposite(_WHITES_PLACES[letter]) for letter in _LETTERS} | _BAR_AND_OFF

_TREE = re.compile(r"\( \s* ;  # (;FF[4]GM[6]", re.VERBOSE)
_ROOT = re.compile(r"GM\[6\] | MI\[length:\d", re.VERBOSE)
_PREFACE = 2000  # a mail's heading, say
_CHARSET = re.compile(rb"(?<![A-Z]) CA \s* \[ \s* ([\w-]{1,30}) \s* \]  # CA[Big5]", re.VERBOSE)
# Programs on Windows name the standard, and write its extension.
_EXTENDED = {"big5": "cp950", "gb2312": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
_EXTENDED |= {"iso8859-1": "cp1252", "tis-620": "cp874"}

Node = dict[str, list[str]]
"""The values of each property: `AW[f][f]` is `{"AW": ["f", "f"]}`."""


class Trees(NamedTuple):
    """Each game's main line, with its root first."""

    games: list[list[Node]]
    has_variations: bool


def declared_encoding(content: bytes) -> str | None:
    """Return the encoding that an SGF file's `CA` names, if it is a known one."""
    if (named := _CHARSET.search(content)) and is_sgf(content[:_PREFACE].decode("latin-1")):
        with suppress(LookupError):
            name = codecs.lookup(named[1].decode()).name
            return _EXTENDED.get(name, name)
    return None


def is_sgf(text: str) -> bool:
    """Tell whether a text is SGF, even if it is cut short or has other text in front."""
    return bool(_TREE.match(text.lstrip()) or _ROOT.search(text, 0, _PREFACE))


def read_games(text: str) -> Trees:
    """Read each game's main line.

    Raises `InputError` if the file is cut short, damaged, too large, or of another game.
    """
    if text.count(";") > MAX_NODES or text.count("[") + text.count("(") > _MAX_VALUES:
        raise InputError(f"That SGF file is too large: the limit is {MAX_NODES:,} moves.")
    if _ROOT.search(_TREE.split(text, 1)[0]):  # the parser would pass over that game
        raise InputError(_BROKEN.format("incomplete"))
    try:
        trees = sgf_grammar.parse_sgf_collection(text.replace("\0", "").encode(errors="replace"))
    except ValueError:
        is_closed = ")" in text.rpartition("]")[2]
        raise InputError(_BROKEN.format("damaged" if is_closed else "incomplete")) from None
    games = [
        [
            {
                name: [sgf_grammar.text_value(raw).decode() for raw in raws]
                for name, raws in node.items()
            }
            for node in sgf_grammar.main_sequence_iter(tree)
        ]
        for tree in trees
    ]
    if any(value(nodes[0], "GM") != _BACKGAMMON for nodes in games):
        raise InputError("That SGF file is for another game, such as Go. I read only backgammon.")
    return Trees(games, any(map(_branches, trees)))


def _branches(tree: sgf_grammar.Coarse_game_tree) -> bool:
    while len(tree.children) == 1:
        (tree,) = tree.children
    return bool(tree.children)


def value(node: Node, name: str) -> str:
    """Return a property's first value, or nothing."""
    return node.get(name, [""])[0].strip()


def points(letters: Iterable[str], colour: str) -> list[int]:
    """Read letters as the points of `W` or `B`. An `a` is W's 1-point and B's 24-point.

    Raises `InputError` for a letter that is no place.
    """
    places = _BLACKS_PLACES if colour == "B" else _WHITES_PLACES
    try:
        return [places[letter] for letter in letters]
    except KeyError as error:
        raise InputError(f"I cannot read {quote(error.args[0])} as a point.") from None


def written_play(letters: str, colour: str) -> str:
    """Write SGF's letters as a play, such as `13/9 24/23` for B's `lpab`.

    Raises `InputError` if they are not pairs of places.
    """
    places = points(letters, colour)
    if len(places) % 2:
        raise InputError(f"I cannot read {quote(letters)} as a play.")
    return " ".join(f"{start}/{end}" for start, end in zip(places[::2], places[1::2], strict=True))
