"""The comments of an XG file: RTF documents, one to a line."""

import re

from striprtf.striprtf import rtf_to_text

from games.backgammon.board import Side
from games.backgammon.match.written import COMMENT, Cell

_UNREADABLE = "(I cannot read this comment.)"
_FONT = re.compile(
    r"(\\f\d{1,5}+) [^;{}]{0,40}? (\\fcharset\d{1,3})  # \f1\fnil\fcharset204", re.VERBOSE
)
_LINK = re.compile(r"\\fldinst(?=\{)", re.IGNORECASE)


class Comments:
    """The comments of one file. It keeps deleted ones too, so only those in use are read."""

    def __init__(self, data: bytes) -> None:
        self._unread = dict(enumerate(data.split(b"\r\n")))

    def take(self, *numbers: int) -> list[str]:
        """Return the texts with these numbers, each only the first time that it is asked for."""
        texts = (_as_text(self._unread.pop(n)) for n in numbers if n in self._unread)
        return list(filter(None, texts))

    def cells(self, *numbers: int) -> list[Cell]:
        """Return the same texts as cells of a score sheet."""
        return [Cell(Side.WHITE, COMMENT, text) for text in self.take(*numbers)]


def _as_text(line: bytes) -> str:
    document = _sanitized(line.replace(b"\x01\x02", b"\n").decode("cp1252", "replace"))
    try:
        text: str = rtf_to_text(document, errors="replace")  # type: ignore[no-untyped-call]
    except (ArithmeticError, LookupError, TypeError, ValueError):  # it has no error of its own
        return _UNREADABLE
    # RTF writes an emoji as its two halves in UTF-16.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip(" \n\0")


def _sanitized(document: str) -> str:
    """Make a document safe for striprtf, which can take minutes over a broken font table or link.

    It reads only the first table, so a sound one goes in front. A space hides each link's address.
    """
    fonts = "".join(f"{{{font}{charset} F;}}" for font, charset in _FONT.findall(document))
    return f"{{{{\\fonttbl{fonts}}}" + _LINK.sub(r"\g<0> ", document) + "}"
