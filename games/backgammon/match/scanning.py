"""Splits a Jellyfish match file into games and cells, in any program's dialect."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from games.backgammon.board import Side
from games.errors import InputError, quote
from games.typed import plain

_LONGEST_LINE = 400
_RIGHT_COLUMN = 16  # a lone cell that starts further in than this is the second player's
_TAG = re.compile(r';\s*\[?([A-Za-z][\w ]{0,30}?)(?: "|: |=)([^"]*)')
_LENGTH = re.compile(r"(\d{1,5}) ?points? match", re.IGNORECASE)
GAME_HEADING = re.compile(r"(?im)^[^\S\n]{0,80}Game[^\S\n]{1,9}\d{1,5}[^\S\n]{0,200}$")
_SCORES = re.compile(r"(.*?) ?: ?(\d{1,5}) (.*?) ?: ?(\d{1,5})")
_ROW = re.compile(r"(?<!\S)\d{1,3}\)")
_CELL = re.compile(
    r"(?<!\S)(\d\d:|(?:doubles|takes|accepts|drops|passes|rejects|beavers|raccoons|wins|losses|"
    r"loses|resigns)\b)",
    re.IGNORECASE,
)
_SYNONYMS = {"accepts": "takes", "passes": "drops", "rejects": "drops"}
_SYNONYMS |= {"losses": "resigns", "loses": "resigns"}


@dataclass(frozen=True)
class Cell:
    line: int
    side: Side
    word: str
    """The roll with its colon, or the keyword in lower case."""
    rest: str


@dataclass
class WrittenGame:
    line: int
    players: tuple[str, str] | None = None
    score: tuple[int, int] = (0, 0)
    cells: list[Cell] = field(default_factory=list)


@dataclass
class WrittenMatch:
    length: int = 0
    tags: dict[str, str] = field(default_factory=dict)
    games: list[WrittenGame] = field(default_factory=list)


def scan(text: str) -> WrittenMatch:
    match = WrittenMatch()
    for number, raw in enumerate(text.split("\n"), 1):
        line = plain(raw.expandtabs()).rstrip()
        words = " ".join(line.split())
        game = match.games[-1] if match.games else None
        if words.startswith((";", "#")):
            if tag := _TAG.match(words):
                match.tags[tag[1].lower()] = tag[2].strip().lower()
            if "set pos" in match.tags:
                raise InputError(
                    f"Line {number} sets up a position, and I replay games only from their start."
                )
        elif len(line) > _LONGEST_LINE and game:
            raise InputError(
                f"Line {number} is too long for a match file. Are its line breaks lost?"
            )
        elif GAME_HEADING.match(words):
            match.games.append(WrittenGame(number))
        elif length := _LENGTH.fullmatch(words):
            if game:
                raise InputError(f"Line {number} starts a second match. Send one match at a time.")
            match.length = int(length[1])
        elif game and words and game.players is None:
            _read_scores(game, words, number)
        elif game and words:
            game.cells += _cells(line, number, is_first=not game.cells)
    match.games = [game for game in match.games if game.players]
    if not match.games:
        raise InputError("This match file has no game: no `Game 1` line with the score below it.")
    return match


def _read_scores(game: WrittenGame, words: str, number: int) -> None:
    found = _SCORES.fullmatch(words)
    if not found:
        raise InputError(
            f"Line {number} should be a score like `Ann : 0  Bob : 0`, but is {quote(words)}."
        )
    first, second = (re.sub(r", ?[\d.]+$", "", name)[:40] for name in (found[1], found[3]))
    game.players = (first or "Player 1", second or "Player 2")
    game.score = (int(found[2]), int(found[4]))


def _cells(line: str, number: int, *, is_first: bool) -> Iterator[Cell]:
    rows = _ROW.split(line)
    for row in rows:
        before, *parts = _CELL.split(row)
        if before.strip():
            if not re.search(r"\d[)/]", line):
                return  # a remark between games, or a site's footer
            raise InputError(f"Line {number}: I cannot read {quote(before.strip())} as a turn.")
        pairs = list(zip(parts[::2], parts[1::2], strict=True))
        for index, (word, rest) in enumerate(pairs):
            word = _SYNONYMS.get(word.lower(), word.lower())
            # A game goes on after its first roll, so alone in its row that is the second player's.
            lone_right = len(before) > _RIGHT_COLUMN or (is_first and word.endswith(":"))
            side = Side.RED if index or (len(pairs) == 1 and lone_right) else Side.WHITE
            yield Cell(number, side, word, rest.strip())
