"""Every parser that we wrote, each with inputs that it accepts. Fuzzers start from these."""

from contextlib import suppress

from bot.features.backgammon.editing import edited
from bot.features.backgammon.replies import backgammon_reply
from bot.features.challenges.deadline import read_deadline
from bot.features.checker.replies import checker_reply
from bot.features.kinds.registry import KINDS, read_recording
from bot.features.quiz.question import from_pasted
from bot.features.tile.replies import tile_reply
from classroom.handin import read_hand_in
from games.backgammon import Position
from games.backgammon.board import OPENING
from games.backgammon.pasted import holds_analysis, read_analysis
from games.errors import InputError
from tests.support.records import ANALYSIS, MATCH, case

_XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:7:10"


def _parts(text, count):
    """Several options in one text, with ~ between them."""
    return (text.split("~") + [""] * count)[:count]


def _replay(text):
    recording = read_recording(lambda *_: None, text.encode(errors="replace"))
    for _, game in recording.games[:2]:
        for frame in KINDS[recording.kind].frames(game)[-3:]:
            frame.draw("", "classic", ())
            frame.buttons("classic")


def _edit(text):
    names = ("turn", "dice", "cube", "score", "match")
    edited(Position(), dict(zip(names, _parts(text, 5), strict=True)))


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
            f"Board = {list(OPENING.vector)};",
        ],
    ),
    "moves": (
        lambda text: backgammon_reply(*_parts(text, 3)),
        [
            "~31: 8/5 6/5; 62: 24/18 13/11",
            "white: 6 4 bar red: 3 20~bar/22*/18~4-3",
            "~8/5(2) 6/3x2",
        ],
    ),
    "edit form": (
        _edit,
        ["red~63~2 white~4-2~7", "~~~2-away 4-away~5", "white~double~1~0-0~money jacoby"],
    ),
    "analysis": (
        lambda text: (holds_analysis(text), from_pasted(read_analysis(text))),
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
    "PDN file": (
        _replay,
        [
            '[Event "a"]\n[GameType "20"]\n1. 32-28 {c} 19-23 (18-23 $1) 2. 28x19! 14x23 1-1\n',
            '[FEN "?:W6,K30:B1-3."]\n1x10 *\n',
            '[FEN "B:W14,15,22,23:B10"] 10x26 {a { b} /FEN "?:W3:B9"/ 9-13 /B::/ 13-17 4-6',
        ],
    ),
    "checkers": (
        lambda text: checker_reply(None, *_parts(text, 2)),
        ["B:W6,15,K30:B1-3~1x10x19", "~1. 11-15 23-19"],
    ),
    "tiles": (
        tile_reply,
        ["t = [1 5 7 9], north = 3", "1 5 7 9 @2 | . / 1 1 1 1 | 2 2 2 2", "[1 2 3 4; 5 6 7 8]"],
    ),
    "deadline": (
        lambda text: read_deadline(text, 1_800_000_000),
        [
            "in 1 day 2h",
            "2027-02-01 5:30pm UTC-5",
            "2027-02-01 17:00 Europe/Berlin",
            "<t:1800000060:R>",
        ],
    ),
    "hand-in": (
        lambda text: read_hand_in(text.encode(errors="replace")),
        ["```python\n  def f():\n    pass\n```", '{"answers": [1, [2.5, "x"], null]}'],
    ),
}


def try_parser(name, text):
    """Anything but a result or our own error is a finding, and is raised."""
    with suppress(InputError):
        PARSERS[name][0](text)
