"""Every parser that we wrote, each with inputs that it accepts. Fuzzers start from these."""

import struct
from contextlib import suppress
from datetime import UTC

from bot.core.styles import View
from bot.core.times import AmbiguousError, read_time, read_time_of_day
from bot.features.analysis.options import read_question
from bot.features.boards import checkers
from bot.features.boards.backgammon import backgammon_reply, edited, position_reply
from bot.features.boards.checkers import checker_reply
from bot.features.boards.tiles import tile_reply
from bot.features.club.periods import read_period
from bot.features.club.weekdays import read_weekdays
from bot.features.course.roster_file import read_roster
from bot.features.course.statements import blocks_of
from bot.features.kinds.backgammon_questions import from_pasted, from_ranking
from bot.features.kinds.registry import KINDS, read_recording
from classroom.exercises.discovery import find_exercises, find_in_zip
from classroom.submission import read_submission
from games.backgammon import Position, read_match, words
from games.backgammon.board import OPENING
from games.backgammon.files.saved import SavedPosition
from games.backgammon.pasted import contains_analysis, read_analysis
from games.checkers.position import Position as CheckersPosition
from games.checkers.variants import RUSSIAN
from games.collection import split_positions
from games.errors import InputError
from games.records import identify
from renderers import backgammon_text
from renderers.checkers_text import diagram
from tests.support import xg
from tests.support.classes import CANVAS, MOODLE
from tests.support.exercises import example, zipped
from tests.support.records import (
    ANALYSIS,
    FIBS_DIAGRAM,
    GNUBG_DIAGRAM,
    MATCH,
    SGF_CUBE,
    SGF_MATCH,
    SGF_POSITION,
    XG_DIAGRAM,
    case,
)

_XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:7:10"


def _parts(text, count):
    """Several options in one text, with ~ between them."""
    return (text.split("~") + [""] * count)[:count]


def _deadline(text):
    with suppress(AmbiguousError):
        read_time(text, 1_800_000_000, UTC)


def _file(content):
    """All that the bot makes of a file, but for the engine's part."""
    found = identify(content)
    if isinstance(found, SavedPosition):
        position_reply(found.position, None, View())
        if len(found.plays) > 1:
            from_ranking(found.position, found.plays, "", found.comment).dump()
        return
    recording = read_recording(lambda *_: None, content, found)
    recording.summary.encode()
    for _, game in recording.games[:2]:
        for frame in KINDS[recording.kind].frames(game)[-3:]:
            frame.draw("", View(), ())
            frame.buttons()


def _replay(text):
    _file(text.encode(errors="replace"))


def _bytes(text):
    return text.encode("latin-1", "replace")


# Only these bytes of an XG record are read. The rest would just dilute a fuzzer's changes.
_XG_SPANS = ((8, 244), (292, 296), (552, 616), (880, 900), (1280, 1288), (1432, 1464), (2480, 2528))
_XG_READ = [offset for span in _XG_SPANS for offset in range(*span)]


def _as_xg_sample(records):
    return bytes(raw[offset] for raw in records for offset in _XG_READ).decode("latin-1")


def _xg_records(text):
    """In a sound wrapping, whose checksums would otherwise stop every change."""
    data, records = _bytes(text), []
    for start in range(0, len(data), len(_XG_READ)):
        raw = bytearray(2560)
        for offset, value in zip(_XG_READ, data[start : start + len(_XG_READ)], strict=False):
            raw[offset] = value
        records.append(raw)
    _file(xg.xg_file(records, [xg.rtf("A comment")]))


def _xg_comment(text):
    _file(xg.xg_file(xg.position_records(Position(), (292, "i", 0)), [_bytes(text)]))


def _xg_wrapping(text):
    _file(b"RGMH" + _bytes(text))


_TURN_TILE = example("turn-tile", under="")
_ROLLED = Position(dice=(3, 1), length=5)
_RANKED = xg.candidates(_ROLLED, ("8/5 6/5", 100, 0.2), ("24/20", 2, -0.1))
_SHORT_MATCH = xg.match_records(read_match(MATCH.partition("  4) 21")[0] + "  Wins 2 points"))
_SHORT_HEADER = struct.pack("<iiqi", 1, 24, 0, 0)
_WRAPPED = _SHORT_HEADER + xg.xg_file(xg.position_records(_ROLLED))[len(xg.HEADER) :]


def _edit(text):
    names = ("white", "red", "dice", "cube", "match")
    edited(Position(), dict(zip(names, _parts(text, 5), strict=True)))


def _edit_checkers(text):
    fields = zip(("white", "black", "turn", "variant"), _parts(text, 4), strict=True)
    checkers.edited(CheckersPosition.start(RUSSIAN), dict(fields))


PARSERS = {
    "position": (
        backgammon_reply,
        [
            _XGID,
            _XGID[5:].replace("--", "\u2014"),
            _XGID.replace(":1:", "👎🏽 ").replace(":7:", "💯"),
            "Position ID: jM/gDQDYzeAJIA Match ID: EQHvAEAAEAAE",
            "djjjjlllnnnnooo:2233445556668mm:B1N:21:W:R:2:0:5:97",
            "board:a:b:5:1:2:"
            + "0:" * 6
            + "5:0:-3:"
            + "0:" * 17
            + "1:6:2:0:0:1:1:1:0:1:-1"
            + ":0" * 10,
            "white: 6(3) 5(2) bar red: 4(2) 1",
            "me: 6(3) 5(2) opp: 4(2) 1. Opp to play 6-3",
            "X: 24(2) 6(5) O: 1(2) 19(5) O doubles",
            "opening 31: 8 to 5, 6/5; 62 to play",
            case("snowie-position.txt"),
            f"Board = {list(OPENING.vector)};",
        ],
    ),
    "diagram": (
        backgammon_reply,
        [
            GNUBG_DIAGRAM,
            XG_DIAGRAM,
            FIBS_DIAGRAM,
            *(
                f"{draw(OPENING)}\n{words.describe(_ROLLED)}"
                for draw in (backgammon_text.classic, backgammon_text.compact)
            ),
        ],
    ),
    "moves": (
        lambda text: backgammon_reply(*_parts(text, 3)),
        [
            "~31: 8/5 6/5; 62: 24/18 13/11",
            "white: 6 4 bar red: 3 20~bar/22*/18~4-3",
            "~8/5(2) 6/3x2",
            "~no double; 31: 8 to 5 and 6 to 5, doubles => 2, take; 62: 24/16 double pass",
        ],
    ),
    "two plays": (
        lambda text: read_question(None, text, None),
        ["24/20 13/10 vs 24/21 13/9", "61: 13/7 8/7; 43: 24/20 13/10 or 24/21 13/9?"],
    ),
    "edit form": (
        _edit,
        [
            "6(3) 5 bar~4x2 off(13)~red 63~2 white~4-2 to 7",
            "6~5~~~2-away 4-away, match to 5",
            "6~5~white double~1~0-0 money jacoby",
        ],
    ),
    "checkers form": (_edit_checkers, ["31-35 K6~7, 8k~black~draughts", "a1 Kc3~b8~~"]),
    "analysis": (
        lambda text: (contains_analysis(text), from_pasted(read_analysis(text))),
        [
            ANALYSIS,
            case("bgblitz-cube.txt"),
            case("bgblitz-plays.txt"),
            f"{_XGID} No double: +0.5 00 x: +0.580 Double/Take: +0.689 Double/Pass: +1.000",
            f"{_XGID} 1. Double, take -0.661 2. Double, pass -1.000 3. No double -0.644",
        ],
    ),
    "match file": (
        _replay,
        [
            MATCH,
            case("set-pos-opening.txt"),
            case("cell-stray-name.mat"),
            MATCH.replace(
                "24/13", "Illegal play (3;0;1;0;0;a;b;0;0;0;2;1;0;7;-1" + ";0" * 25 + ";)"
            ),
        ],
    ),
    "SGF file": (_replay, [SGF_MATCH, SGF_POSITION, SGF_CUBE]),
    "XG records": (
        _xg_records,
        [_as_xg_sample(_SHORT_MATCH), _as_xg_sample(xg.position_records(_ROLLED, *_RANKED))],
    ),
    "XG comment": (_xg_comment, [xg.rtf(r"Caf\'e9\line\f1\'e4\'e0 \u-10180?\u-8270?").decode()]),
    "XG wrapping": (_xg_wrapping, [_WRAPPED.decode("latin-1")]),
    "PDN file": (
        _replay,
        [
            '[Event "a"]\n[GameType "20"]\n1. 32-28 {c} 19-23 (18-23 $1) 2. 28x19! 14x23 1-1\n',
            '[FEN "?:W6,K30:B1-3."]\n1x10 *\n',
            '[FEN "B:W14,15,22,23:B10"] 10x26 {a { b} /FEN "?:W3:B9"/ 9-13 /B::/ 13-17 4-6',
            '[P1 "a"] [Variant "American/English"] 1. c3-d4 {[%c 1] d} f6-e5 2. d4xf6 g7:e5 0-1',
            '[FEN "W:Wa1,Ke3:Bb2,d4"] 1. a1:c3 c3:e5 * 1. a3b4 *',
        ],
    ),
    "checkers": (
        lambda text: checker_reply(None, *_parts(text, 2)),
        [
            "B:W6,15,K30:B1-3~1x10x19",
            "~1. 11-15 23-19",
            "10x10 white: 31-33 K4 black: 18, 19. Black to move~18 to 22",
            "russian black to move",
            "8x8 ?:W21:B1 white to move",
            "W:Wa1,Ke3:Bb2,d4~a1:c3:e5",
            "https://lidraughts.org/editor/russian/W:Wa1:Bb8?fen=B%3AWa1%3ABb8",
            f"{diagram(CheckersPosition.start(RUSSIAN))} Black to move",
        ],
    ),
    "tiles": (
        tile_reply,
        ["t = [1 5 7 9], north = 3", "1 5 7 9 @2 | . / 1 1 1 1 | 2 2 2 2", "[1 2 3 4; 5 6 7 8]"],
    ),
    "roster": (
        lambda text: read_roster(text.encode(errors="replace")),
        [CANVAS, MOODLE, 'Year 9\n\nName;ID;Section\n"Ada; L";="007";A\nBo;8;B\n'],
    ),
    "deadline": (
        _deadline,
        [
            "next Friday at 5",
            "15th Feb, noon",
            "03/04/2027",
            "in 1 day 2h",
            "2027-02-01 5:30pm UTC-5",
            "2027-02-01 17:00 Europe/Berlin",
            "<t:1800000060:R>",
        ],
    ),
    "time of day": (read_time_of_day, ["9", "6.30 p.m.", "at 18h30 Europe/Berlin", "noon UTC-5"]),
    "month": (lambda text: read_period(text, "2027-01"), ["2026-12", "Dec. 2026", "last month"]),
    "weekdays": (read_weekdays, ["Mon, Wed & Fri", "mon-fri", "every day except weekends"]),
    "list of positions": (
        split_positions,
        [
            f"{ANALYSIS}\n{_XGID}, 4HPwATDgc/ABMA:cInlAAAAAAAE",
            "B:W6,15,K30:B1-3 russian W:Wa1:Bb8",
            '[FEN "B:W14,15:B10"] 10x19 * [GameType "25"] [FEN "W:Wa1:Bb8"]',
        ],
    ),
    "submission": (
        lambda text: read_submission(text.encode(errors="replace")),
        [
            "```python\n  def f():\n    pass\n```",
            '{"answers": [1, [2.5, "x"], null]}',
            '{"cells": [{"cell_type": "code", "source": ["%time\\n", "x = 1"]}]}',
        ],
    ),
    "zip": (
        lambda text: find_in_zip(_bytes(text), "a.zip"),
        [zipped({"a/README.md": "A", "a/1.in": "1", "a/1.out": "2"}).decode("latin-1")],
    ),
    "Exercism's settings": (
        lambda text: find_exercises(_TURN_TILE | {".meta/config.json": _bytes(text)}, "a"),
        [_TURN_TILE[".meta/config.json"].decode()],
    ),
    "statement": (blocks_of, ["# A\n[b][c] `d`\n\n```py\ne\n```\n| f |\n| g |\n[c]: https://h.i"]),
}
BINARY = {"XG records", "XG comment", "XG wrapping", "zip"}
"""Their texts stand for bytes, in Latin-1."""


def try_parser(name, text):
    """Anything but a result or our own error is a finding, and is raised."""
    with suppress(InputError):
        PARSERS[name][0](text)
