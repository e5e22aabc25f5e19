"""Files that pass for screenshots, and hold the very reading that a test needs."""

from bot.storage.serializer import from_json, to_json
from games.errors import InputError
from screenshots.reading import Reading

_PNG = b"\x89PNG"
NO_BOARD = ("cat.png", _PNG)


def reading_of(board, **details):
    return Reading(white=(), red=(), **details).with_board(board)


def read_as(board, name="board.png", **details):
    """An attachment that `read_back` reads as this board."""
    return name, _PNG + to_json(reading_of(board, **details)).encode()


def read_back(image):
    if image == _PNG:
        raise InputError("I found no board.")
    return from_json(image.removeprefix(_PNG).decode(), Reading)
