"""The wrapping of an XG file: a header, a thumbnail, zlib streams, their index and a trailer."""

import struct
import zlib
from typing import NamedTuple

from games.errors import InputError

XG_MARK = b"RGMH"
MAX_INFLATED = 25_000_000  # about 150 games
MAX_COMMENTS = 5_000_000  # each MB takes a second to read

CUT_SHORT = "That XG file is incomplete. Save it again in XG, and send the whole file."
DAMAGED = "That XG file is damaged. Save it again in XG, and send the new file."
_TOO_LARGE = (
    f"That XG file is too large when it is unpacked. The limit is {MAX_INFLATED // 10**6} MB of "
    f"moves and {MAX_COMMENTS // 10**6} MB of comments."
)

_HEADER = struct.Struct("<8x i 8x i")  # its own size, and the thumbnail's
_TRAILER = struct.Struct("<I 8x i i ? 15x")  # CRC-32, two sizes, whether the index is compressed
_ENTRY = struct.Struct("<256p 260x i i 4x ? 3x")  # name, size, start, whether it is stored as it is
_LONGEST_INDEX = 16 * _ENTRY.size
_MOST_STREAMS = 8


class Contents(NamedTuple):
    """The two members that matter, inflated."""

    records: bytes
    comments: bytes


def unpack(content: bytes) -> Contents:
    """Unpack a file's records and comments.

    Raises `InputError` if the file is cut short or damaged, or inflates past the limits.
    """
    if len(content) < _HEADER.size:
        raise InputError(CUT_SHORT)
    header, thumbnail = _HEADER.unpack_from(content)
    if header < _HEADER.size or thumbnail < 0:
        raise InputError(DAMAGED)
    archive = content[header + thumbnail :]
    if len(archive) < _TRAILER.size:
        raise InputError(CUT_SHORT)
    body, trailer = archive[: -_TRAILER.size], archive[-_TRAILER.size :]
    checksum, index_size, members_size, is_compressed = _TRAILER.unpack(trailer)
    if members_size + index_size != len(body):
        return _without_index(archive)
    if zlib.crc32(body) != checksum:
        raise InputError(DAMAGED)
    index = body[members_size:]
    return _by_index(body, _inflated(index, _LONGEST_INDEX)[0] if is_compressed else index)


def _by_index(members: bytes, index: bytes) -> Contents:
    if len(index) % _ENTRY.size:
        raise InputError(DAMAGED)
    entries = {name: place for name, *place in _ENTRY.iter_unpack(index)}

    def member(name: bytes, limit: int) -> bytes:
        size, start, is_stored = entries.get(name, (0, 0, True))
        stream = members[start : start + size]
        return stream if is_stored else _inflated(stream, limit)[0]

    return Contents(member(b"temp.xg", MAX_INFLATED), member(b"temp.xgc", MAX_COMMENTS))


def _without_index(archive: bytes) -> Contents:
    """Unpack the streams alone, as some tools write them.

    A file that is cut short gets here too.
    """
    records, rest = _inflated(archive, MAX_INFLATED)
    comments, room = b"", MAX_INFLATED - len(records)
    for _ in range(_MOST_STREAMS):
        if not rest:
            return Contents(records, comments)
        if len(rest) < _TRAILER.size:
            raise InputError(CUT_SHORT)
        stream, rest = _inflated(rest, room)
        room -= len(stream)
        if stream.startswith(b"{\\rtf"):
            if len(stream) > MAX_COMMENTS:
                raise InputError(_TOO_LARGE)
            comments = stream
    raise InputError(DAMAGED)


def _inflated(data: bytes, limit: int) -> tuple[bytes, bytes]:
    """Inflate the first stream up to `limit` bytes, and return it with what follows it."""
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(data, limit + 1)
    except zlib.error:
        raise InputError(DAMAGED) from None
    if len(content) > limit:
        raise InputError(_TOO_LARGE)
    if not inflater.eof:
        raise InputError(CUT_SHORT)
    return content, inflater.unused_data
