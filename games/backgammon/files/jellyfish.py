"""The reader of Jellyfish match files, in any program's dialect."""

import re
from collections.abc import Iterator
from dataclasses import replace

from games.backgammon.board import OPENING, Side
from games.backgammon.match.score_sheet import name_on_sheet
from games.backgammon.match.written import (
    BY_RESIGNATION,
    ENDINGS,
    LONGEST_NAME,
    ON_TIME,
    SET_UP,
    UNREADABLE,
    Cell,
    WrittenGame,
    WrittenMatch,
    named,
    read_date,
)
from games.backgammon.position import MAX_POINTS, Position
from games.backgammon.reader import STARTS_AS_TYPED
from games.errors import InputError, quote
from games.typed import check_size, plain

MAX_CHARACTERS = 400_000
NO_GAME = (
    "This match file has no game. A game starts with a line like `Game 1`, and then a score like "
    "`Ann : 0  Bob : 0`."
)

_LONGEST_LINE = 400
_RIGHT_COLUMN = 16  # a lone cell that starts further in than this is the second player's
_TAG = re.compile(r';\s*\[?([A-Za-z][\w ]{0,30}?)(?: "|: |=)([^"]*)')
_PLAYER_TAG = re.compile(r'; \[Player [12] "(.{1,40})"\]')
# As /play writes it.
_LOST_MATCH = re.compile(rf"^; Player ([12]) lost ({ON_TIME}|{BY_RESIGNATION})", re.MULTILINE)
_LENGTH = re.compile(r"(\d{1,5}) ?points? match", re.IGNORECASE)
GAME_HEADING = re.compile(
    r"""                                   # Game 1, on a line of its own
    ^ [^\S\n]{0,80} Game [^\S\n]{1,9} \d{1,5} [^\S\n]{0,200} $
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_SCORES = re.compile(r"(.*?) ?: ?(\d{1,5}) (.*?) ?: ?(\d{1,5})")
_ROW = re.compile(r"(?<!\S)(\d{1,3})\)")
_CELL = re.compile(
    r"""(?<!\S) (                            # 31: or Doubles
        \d\d: | (?: doubles | takes | accepts | drops | passes | rejects | beavers | raccoons
                  | wins | losses | loses | resigns? | resigned ) \b
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_GAP_BEFORE_NO_MOVE = re.compile(r"(?<=\S) {4,}+(?!(?:bar|\d\d?)[/-]|\()", re.IGNORECASE)
_AFTER_THE_CUBE = re.compile(r"(?<! ) {4,}+(?=[A-Za-z?])|(?<!\S)[^\s:/]*+[:/]")  # and its `=> 2`
_CUBE_LIMITS = {str(2**doublings) for doublings in range(1, 16)}
_SYNONYMS = {"accepts": "takes", "passes": "drops", "rejects": "drops"}
_SYNONYMS |= {"losses": "loses", "resign": "resigns"}


def read_jellyfish(text: str) -> WrittenMatch | None:
    """Read a match, with the first game's seats throughout. Return `None` if it has no game.

    Raises `InputError` if the file is too long, has a second match, or sets up a position outside a
    game.
    """
    check_size(len(text), MAX_CHARACTERS)
    length, tags, games = _scan(text)
    seats = next((game.players for game in games if game.players), None)
    if seats is None:
        return None
    for game in games:
        game.cells = _without_answers_to_resignations(game.cells)
        if game.players == seats[::-1] != seats:
            _swap_seats(game)
    if length and (lost := _LOST_MATCH.search(text)):
        if any(cell.word in ENDINGS and "match" not in cell.rest for cell in games[-1].cells):
            games.append(WrittenGame())  # time ran out before the next game's first play
        games[-1].cells.append(Cell(list(Side)[int(lost[1]) - 1], "loses", lost[2]))
    exact = {name_on_sheet(name): name for name in _PLAYER_TAG.findall(text)}
    opening = Position(
        board=STARTS_AS_TYPED.get(tags.get("variation", ""), OPENING),
        length=length,
        jacoby=not length and tags.get("jacoby") == "on",
        beavers=not length and tags.get("beaver") == "on",
    )
    if tags.get("cubelimit") == "1" and all(c.word != "doubles" for g in games for c in g.cells):
        opening = replace(opening, cube_limit=1)
    elif not length and tags.get("cubelimit") in _CUBE_LIMITS:
        opening = replace(opening, cube_limit=int(tags["cubelimit"]))
    players = named(*(exact.get(name, name) for name in seats))
    day = read_date(tags.get("eventdate") or tags.get("date", ""))
    return WrittenMatch(players, opening, games, tags.get("crawford") != "off", played_on=day)


def _scan(text: str) -> tuple[int, dict[str, str], list[WrittenGame]]:
    """Return the length, the tags in lower case, and the games."""
    length = 0
    tags: dict[str, str] = {}
    games: list[WrittenGame] = []
    has_columns = bool(re.search(r"[^\S\n]{7}|\t\t", text))  # a web page or a mail may lose them
    for number, raw in enumerate(text.split("\n"), 1):
        line = plain(raw.expandtabs()).rstrip()
        words = " ".join(line.split())
        game = games[-1] if games else None
        if GAME_HEADING.match(words):
            games.append(WrittenGame(number))
        elif stated := _LENGTH.fullmatch(words):
            if game:
                raise InputError(f"Line {number} starts a second match. Send one match at a time.")
            length = int(stated[1])
        elif game and not (game.players or _has_rows(game)) and _read_scores(game, raw):
            continue
        elif game and _has_rows(game) and _read_scores(untitled := WrittenGame(number), raw, game):
            games.append(untitled)  # its heading is missing, or is written in another way
        elif words.startswith((";", "#")):
            _read_tag(tags, game, words, number)
        elif game and len(line) > _LONGEST_LINE:
            game.cells.append(Cell(Side.WHITE, UNREADABLE, "This line is too long.", number))
        elif game and words:
            game.cells += _cells(game, line, number, has_columns)
    return length, tags, [game for game in games if game.players or game.cells]


def _has_rows(game: WrittenGame) -> bool:
    return bool(game.cells) and game.cells[-1].word != SET_UP


def _read_tag(tags: dict[str, str], game: WrittenGame | None, words: str, number: int) -> None:
    if not (tag := _TAG.match(words)):
        return
    name, value = tag[1].lower(), tag[2].strip()
    if name == SET_UP and game:
        game.cells.append(Cell(Side.WHITE, SET_UP, value, number))
    elif name == SET_UP:
        raise InputError(f"Line {number} sets up a position outside any game.")
    else:
        tags[name] = value.lower()


def _read_scores(game: WrittenGame, raw: str, earlier: WrittenGame | None = None) -> bool:
    """Read a score line into `game`, if it is one. With `earlier`, it must have those players."""
    # Names keep their look-alikes and joiners, which some scripts need.
    words = " ".join(raw.split())
    if len(words) > _LONGEST_LINE or words.startswith(";") or _ROW.match(words):
        return False
    if not (found := _SCORES.fullmatch(words) or _SCORES.fullmatch(plain(words).strip())):
        return False
    first, second = (re.sub(r", ?[\d.]+$", "", found[n])[:LONGEST_NAME] for n in (1, 3))
    if earlier and earlier.players not in ((first, second), (second, first)):
        return False
    game.players = (first, second)
    if max(score := (int(found[2]), int(found[4]))) <= MAX_POINTS:
        game.score = score
    return True


def _without_answers_to_resignations(cells: list[Cell]) -> list[Cell]:
    """Drop the answers to `Resigns`. `Accepts` takes no cube, and `Rejects` undoes it."""
    kept: list[Cell] = []
    for cell in cells:
        if not (kept and kept[-1].word == "resigns" and cell.word in ("takes", "drops")):
            kept.append(cell)
        elif cell.word == "drops":
            kept.pop()
    return kept


def _swap_seats(game: WrittenGame) -> None:
    game.score = game.score and (game.score[1], game.score[0])
    game.cells = [replace(cell, side=cell.side.other) for cell in game.cells]


def _cells(game: WrittenGame, line: str, number: int, has_columns: bool) -> Iterator[Cell]:
    is_numbered = bool(_ROW.search(line))
    is_first = not _has_rows(game)
    pieces = _ROW.split(_without_stray_scores(game, line))
    labels = [game.cells[-1].row if game.cells else 0, *map(int, pieces[1::2])]
    for label, row in zip(labels, pieces[::2], strict=True):
        before, *parts = _CELL.split(row)
        if before.strip():
            if not (is_numbered or re.search(r"\d/", line)):
                return  # a remark, or a site's footer
            yield _unreadable(number, label, before)
        pairs = list(zip(parts[::2], parts[1::2], strict=True))
        for index, (word, rest) in enumerate(pairs, bool(before.strip())):
            word = _SYNONYMS.get(word.lower(), word.lower())
            rest, beyond = _own_part(word, rest)
            is_lone = len(pairs) == 1 and not beyond and not index
            # A game goes on after its first roll, so alone in its row that is the second player's.
            is_opening = is_first and word.endswith(":") and not has_columns
            is_right = is_lone and (len(before) > _RIGHT_COLUMN or is_opening)
            # Galaxy puts a lone `Losses` at the margin, whoever lost.
            has_indent = is_numbered or (word != "loses" and before != "")
            is_placed = not is_lone or (has_columns and has_indent)
            side = Side.RED if index or is_right else Side.WHITE
            yield Cell(side, word, rest, number, is_placed, row=label)
            if beyond:
                yield _unreadable(number, label, beyond)


def _own_part(word: str, text: str) -> tuple[str, str]:
    """Split a text into a cell's own part, and what follows in its row with no keyword."""
    if word in ENDINGS:
        return text.strip(), ""
    found = (_GAP_BEFORE_NO_MOVE if word.endswith(":") else _AFTER_THE_CUBE).search(text)
    end = found.start() if found else len(text)
    return text[:end].strip(), text[end:].strip()


def _without_stray_scores(game: WrittenGame, line: str) -> str:
    """Blank out the `Ann : 1` that some exports repeat in place of an empty cell."""
    for name in game.players or ():
        if name and name in line and not name.isdigit():
            stray = rf"(?<!\S){re.escape(name)} *: *\d{{1,5}}(?!\S)"
            line = re.sub(stray, lambda found: " " * len(found[0]), line)
    return line


def _unreadable(number: int, row: int, text: str) -> Cell:
    fault = f"I cannot read {quote(text.strip())} as a turn."
    return Cell(Side.WHITE, UNREADABLE, fault, number, row=row)
