"""The reader of match files in any format."""

from games.backgammon.match.record import Match
from games.errors import InputError


def read_match(file: bytes | str) -> Match:
    """Read a match file: Jellyfish (`.mat` or `.txt`), XG's `.xg`, or GNU Backgammon's `.sgf`.

    `file` is the file's content, as bytes or as text. A fault within a game raises nothing: it is
    in that turn's `fault`, or in the game's `remarks`.

    Raises `InputError`, naming the cause, if the file is too large, damaged or cut short, or holds
    anything but one match.
    """
    # The package exports this function, and a typed position must not wait for these.
    from games.backgammon.files.detection import open_file, seems_jellyfish
    from games.backgammon.files.jellyfish import NO_GAME
    from games.backgammon.files.saved import SavedPosition
    from games.backgammon.match.playback import follow

    opened = open_file(file)
    if isinstance(opened, SavedPosition):
        raise InputError("That file has one position, not a match.")
    if isinstance(opened, str):
        raise InputError(NO_GAME if seems_jellyfish(opened) else "That is not a backgammon match.")
    return follow(opened)
