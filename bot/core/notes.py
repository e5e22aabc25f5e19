"""Somebody's prose under a reply: a quiz's note, or a comment from a file."""

from dataclasses import replace

from bot.core.markdown import code_block, printable
from bot.core.replies import MAX_MESSAGE, File, Reply, with_lines

_ROOM = 60  # for the line that says why a fallback is text


def with_note(reply: Reply, note: str, file_name: str) -> Reply:
    """In a code block, where it stays text, or as a file if the message has no room."""
    note = printable(note.expandtabs(4))
    noted = with_lines(reply, code_block(note)) if note else reply
    if note and len(noted.text) > MAX_MESSAGE:
        files = (*reply.files, File(file_name, note.encode()))
        return replace(reply, files=files, fallback=reply.fallback or reply)
    if noted.fallback and len(noted.fallback.text) > MAX_MESSAGE - _ROOM:
        return replace(noted, fallback=Reply(noted.text, rows=noted.rows))  # without the board
    return noted
