"""The kind of a file's content, in any game: whole games, or one position."""

import re
from enum import Enum, auto

from games.backgammon.files.detection import open_file, seems_jellyfish
from games.backgammon.files.jellyfish import NO_GAME
from games.backgammon.files.saved import SavedPosition, read_export
from games.backgammon.match.written import WrittenMatch
from games.checkers.pasted import contains_checkers, pasted_game
from games.checkers.pdn import WrittenGame, read_pdn
from games.errors import InputError, NoPositionError
from games.typed import MAX_TYPED, decode, tidy

_BARE_FEN = re.compile(r"^([WB?]:[WB][\w,-]*:[WB][\w,:.-]*) *$", re.MULTILINE)  # B:W21,K22:B1-3


class Format(Enum):
    """The kinds of record that can be replayed."""

    BACKGAMMON_MATCH = auto()
    PDN = auto()


NOT_A_POSITION = {
    Format.BACKGAMMON_MATCH: "That file is a whole match, not one position.",
    Format.PDN: "That is a PDN file of checkers games, not one position.",
}


def identify(content: bytes) -> Format | SavedPosition:
    """Return the format of a file of games, or the position in a file that holds just one.

    Raises `InputError`, naming what it is or what is wrong with it, for any other file.
    """
    opened = open_file(content)
    if isinstance(opened, WrittenMatch):
        return Format.BACKGAMMON_MATCH
    if isinstance(opened, SavedPosition):
        return opened
    scraps = []
    for game in read_pdn(with_fens_tagged(opened)):
        if "fen" in game.tags or (game.moves and (game.tags or not game.fault)):
            return Format.PDN
        scraps.append(game)
    if _is_pasted_checkers(opened):
        return Format.PDN
    try:
        return read_export(opened)
    except InputError as error:
        raise InputError(_why_not(opened, scraps, error)) from None


def checkers_games(content: bytes) -> list[WrittenGame]:
    """Read the games of a PDN file. A bare FEN, a link or the bot's board is one with no moves.

    Raises `InputError` if such a position cannot be read.
    """
    text = with_fens_tagged(decode(content))
    games = list(read_pdn(text))
    is_pdn = any(game.tags.keys() - {"result"} or not game.fault for game in games)
    return games if is_pdn or not _is_pasted_checkers(text) else [pasted_game(tidy(text))[0]]


def checkers_position(content: bytes) -> str | None:
    """Return the text of a PDN file that has one position and no moves, or else `None`.

    Raises `InputError` as `checkers_games` does.
    """
    game, *others = checkers_games(content)
    return None if others or game.moves or "fen" not in game.tags else decode(content)


def with_fens_tagged(text: str) -> str:
    """Put each FEN in a tag, if the text is a list with a bare FEN on each position's line."""
    return _BARE_FEN.sub(r'[FEN "\1"]', text) if _BARE_FEN.match(text.lstrip()) else text


def _is_pasted_checkers(text: str) -> bool:
    return len(text) <= MAX_TYPED and contains_checkers(text)


def _why_not(text: str, scraps: list[WrittenGame], as_position: InputError) -> str:
    """Pick the likeliest reason that a text could not be read in any format."""
    if seems_jellyfish(text):
        return NO_GAME
    if not isinstance(as_position, NoPositionError):
        return f"That is not a match file or a position that I can read. {as_position}"
    if scraps and scraps[0].moves:
        return f"In game 1, after move {scraps[0].numbers()[-1]}: {scraps[0].fault}"
    return (
        "That is not a match file or a PDN file, and it has no position. A backgammon match has a "
        "line like `Game 1`. A PDN file has moves like `11-15` or `c3-d4`."
    )
