"""Writes XG files from the published layout, for tests that need no one else's files."""

import struct
import zlib
from dataclasses import replace

from games.backgammon import Act, Offer, Position, Side, apply_play, read_play
from games.backgammon.board import BAR

SIGNS = {Side.WHITE: 1, Side.RED: -1, None: 0}
HEADER = b"RGMH" + struct.pack("<iiqi", 1, 8232, 0, 4).ljust(8228, b"\0") + b"\xff\xd8\xff\xd9"


def record(kind, *fields):
    """Each field is an offset, a `struct` layout and its values."""
    raw = bytearray(2560)
    raw[8] = kind
    for offset, layout, *values in fields:
        struct.pack_into(f"<{layout}", raw, offset, *values)
    return bytes(raw)


def cells(board):
    return (-board.red[BAR], *board.vector[:BAR])


def cube_code(position):
    return SIGNS[position.cube_owner] * (position.cube.bit_length() - 1)


def match_record(position, players=("Ann", "Bob"), *fields):
    return record(
        0,
        (92, "i", position.length or 99999),
        (100, "3?", True, position.jacoby, position.beavers),
        (552, "i", 30),
        (576, "2i", -1, -1),
        (612, "i", position.cube_limit.bit_length() - 1),
        (880, "258s258s", *(f"{name}\0old".encode("utf-16-le") for name in players)),
        *fields,
    )


def game_record(position, *fields):
    return record(1, (12, "2i?", *position.score, position.crawford), (56, "2i", -1, -1), *fields)


def cube_record(position, doubled=-2, answers=(-1, -1), *fields):
    return record(
        2,
        (12, "4i", SIGNS[position.turn], doubled, *answers),
        (32, "i26b", cube_code(position), *cells(position.board)),
        (92, "i", -100),
        (292, "i", -1),
        *fields,
    )


def move_record(position, play, *fields):
    """With no `play`, the roll was never played."""
    points = [point - 1 for step in (play.steps if play else ()) for point in step[:2]]
    after = apply_play(position.for_roller(), play).board if play else position.board
    return record(
        3,
        (9, "26b26b", *cells(position.board), *cells(after)),
        (64, "9i", SIGNS[position.turn], *((points + [-1] * 8)[:8] if play else [0] * 8)),
        (100, "3i", *position.dice, cube_code(position)),
        (2524, "i", -1),
        *fields,
    )


def candidates(position, *ranked):
    """The fields for plays given as their text, level and equity."""
    fields = [(188, "i", len(ranked))]
    for rank, (text, level, equity) in enumerate(ranked):
        after = apply_play(position.for_roller(), read_play(position, text)).board
        fields += [
            (192 + 26 * rank, "26b", *cells(after)),
            (1280 + 4 * rank, "h", level),
            (1432 + 28 * rank, "f", equity),
        ]
    return fields


def match_records(match):
    """A cube record for each double and before each roll, as XG writes them."""
    records = [match_record(match.games[0].turns[0].position, match.players)]
    for game in match.games:
        records.append(game_record(game.turns[0].position))
        for index, turn in enumerate(game.turns):
            if turn.act is Act.DOUBLE:
                answer, following = (*game.turns[index + 1 : index + 3], None)[:2]
                code = {Act.PASS: 0, Act.TAKE: 1, Act.BEAVER: 2}.get(answer.act, -1)
                raccoon = 2 if following and following.act is Act.BEAVER else -1
                records.append(cube_record(turn.position, 1, (code, raccoon)))
            elif turn.position.dice:
                if not (index and game.turns[index - 1].position.offer):
                    records.append(cube_record(turn.position))
                records.append(move_record(turn.position, turn.play))
        if game.winner:
            records.append(record(4, (24, "2i", SIGNS[game.winner], game.points)))
    return records


def analyzed_opening(*, both=True):
    """A file of one short game, in which Ann's play costs 0.25 and Bob's is the best."""
    first = Position(dice=(3, 1), length=1)
    blunder = read_play(first, "24/21 24/23")
    second = replace(apply_play(first, blunder), dice=(6, 1))
    anns = candidates(first, ("8/5 6/5", 3, 0.2), ("24/21 24/23", 3, -0.05))
    bobs = candidates(second, ("13/7 8/7", 3, 0.15), ("13/6", 3, 0)) if both else []
    moves = [
        move_record(first, blunder, *anns, (2312, "2d", -0.25, 0.125)),  # the error, and the luck
        move_record(second, read_play(second, "13/7 8/7"), *bobs),
    ]
    return xg_file([match_record(first), game_record(first), *moves, record(4, (24, "2i", -1, 1))])


def position_records(position, *fields):
    """What an `.xgp` holds. The `fields` go into its last record."""
    records = [match_record(position), game_record(position)]
    if position.dice:
        return [*records, cube_record(position), move_record(position, None, *fields)]
    doubled = 1 if position.offer is Offer.DOUBLE else -1
    return [*records, cube_record(position, doubled, (-1, -1), *fields)]


def rtf(body):
    fonts = r"{\fonttbl{\f0\fnil\fcharset0 Arial;}{\f1\fnil\fcharset204 Arial;}}"
    document = rf"{{\rtf1\ansi\ansicpg1252\deff0{fonts}" + "\x01\x02" + rf"\uc1\pard {body}\par}}"
    return document.encode()


def xg_file(records, comments=()):
    members = {"temp.xg": b"".join(records), "temp.xgi": b"not needed"}
    if comments:
        members["temp.xgc"] = b"".join(comment + b"\r\n" for comment in comments)
    return archive({name: zlib.compress(data, 1) for name, data in members.items()})


def archive(streams):
    body = index = b""
    for name, stream in streams.items():
        index += struct.pack("<256p260xii8x", name.encode(), len(stream), len(body))
        body += stream
    index = zlib.compress(index)
    sizes = (zlib.crc32(body + index), len(streams), 1, len(index), len(body), True)
    return HEADER + body + index + struct.pack("<I4i?15x", *sizes)
