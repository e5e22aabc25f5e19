"""XG's `.xg` and `.xgp` files."""

import subprocess
import sys
import zlib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import InputError
from games.backgammon import Act, Offer, Position, Side, read_match, read_play, write_xgid
from games.backgammon.analysis import CubeAnalysis
from games.backgammon.reader import STARTS
from games.records import identify
from tests.support import xg
from tests.support.records import MATCH
from tests.support.selfplay import random_match
from tests.support.shared import ROOT, shared
from tests.support.strategies import positions

ROLLED = Position(dice=(3, 1), length=5)
PLAY = read_play(ROLLED, "8/5 6/5")
WON = xg.record(4, (24, "2i", 1, 1))
WHOLE = xg.xg_file(xg.match_records(read_match(random_match(1, 3))), [xg.rtf("Unused")])


def one_game(*records, start=ROLLED, comments=()):
    file = xg.xg_file([xg.match_record(start), xg.game_record(start), *records, WON], comments)
    (game,) = read_match(file).games
    return game


@pytest.mark.parametrize("ending", ["xg", "sgf"])
def test_a_real_match_is_the_same_as_its_twin(ending):
    match = read_match(shared(f"backgammon/binary/match-7pt.{ending}").read_bytes())
    assert match == read_match(shared("backgammon/binary/match-7pt.mat").read_bytes())
    assert [game.score_after for game in match.games] == [(0, 2), (2, 2), (6, 2), (7, 2)]


def test_real_positions_and_their_analysis():
    cube, play = (
        identify(shared(f"backgammon/binary/{name}.xgp").read_bytes()) for name in ("cube", "play")
    )
    assert write_xgid(cube.position) == "XGID=-a----EBC---fC---b-dbA--A-:0:0:1:00:0:0:1:0:10"
    assert (round(cube.cube.no_double, 3), round(cube.cube.take, 3)) == (0.024, -0.325)
    assert play.position == replace(cube.position, dice=(6, 5))
    ranked = [(str(each.play), each.depth) for each in play.plays[:3]]
    assert ranked == [("24/13", "Rollout"), ("21/10", "Rollout"), ("7/1* 6/1", "2-ply")]
    assert cube.comment == play.comment == "", "no record points to the one that they hold"


@settings(max_examples=6)
@given(st.integers(0, 1000))
def test_a_match_is_the_same_as_its_twin(seed):
    twin = read_match(random_match(seed, 3))
    assert read_match(xg.xg_file(xg.match_records(twin))) == twin


@pytest.mark.parametrize("answer", ["Beavers => 4", "Beavers => 4\n  3)  Raccoons => 8"])
def test_beavers_and_an_unplayed_roll(answer):
    twin = read_match(
        '; [Beaver "On"]\n; [Jacoby "On"]\n 0 point match\n Game 1\n Åse 高 : 0   Bob : 0\n'
        f"  1){' ' * 29}42: 8/4 6/4\n  2)  Doubles => 2{' ' * 16}{answer}\n"
        f"  4) 65: 24/13{' ' * 19}53: ????\n      Wins 8 points"
    )
    assert twin.games[0].turns[-1].position.dice == (5, 3)
    read = read_match(xg.xg_file(xg.match_records(twin)))
    assert (read.players, read.games[0].turns) == (twin.players, twin.games[0].turns)


@given(positions())
def test_a_position_reads_back(position):
    position = replace(
        position,
        offer=position.offer and Offer.DOUBLE,
        resignation=0,
        cube=position.cube if position.cube_owner else 1,
        crawford=position.crawford and position.at_match_point,
        cube_limit=1024 if position.length else min(position.cube_limit, 2**15),
    )
    saved = identify(xg.xg_file(xg.position_records(position)))
    assert (saved.position, saved.plays, saved.cube) == (position.for_roller(), (), None)


@pytest.mark.parametrize("turn", Side)
def test_a_ranking_keeps_the_files_order(turn):
    position = replace(ROLLED, turn=turn)
    ranked = [("8/5 6/5", 100, 0.25), ("24/20", 1002, -0.5), ("13/9", 2, -0.25)]
    saved = identify(xg.xg_file(xg.position_records(position, *xg.candidates(position, *ranked))))
    assert [(str(each.play), each.depth, each.equity) for each in saved.plays] == [
        ("8/5 6/5", "Rollout", 0.25),
        ("24/20", "XG Roller++", -0.5),
        ("13/9", "3-ply", -0.25),
    ]


def test_a_cube_analysis():
    fields = [(92, "i", 3), (152, "3f", 0.75, 0.875, 1)]
    saved = identify(xg.xg_file(xg.position_records(Position(), *fields)))
    assert (saved.cube, saved.cube_depth) == (CubeAnalysis(0.75, 0.875, 1), "4-ply")


def test_a_game_that_is_set_up_and_then_edited():
    start = replace(ROLLED, board=STARTS["Nackgammon"], cube=4, cube_owner=Side.RED)
    edited = replace(ROLLED, turn=Side.RED)
    moves = [xg.move_record(each, read_play(each, "8/5 6/5")) for each in (start, edited)]
    first, second, _ = one_game(*moves).turns
    assert (first.position, second.position, second.fault) == (start, edited, "")


def test_an_illegal_play_is_marked_and_its_board_followed():
    after = STARTS["Nackgammon"]
    illegal = xg.move_record(ROLLED, PLAY, (35, "26b", *xg.cells(after)), (2480, "i", 2))
    turn, end = one_game(illegal).turns
    assert (turn.fault, end.position.board) == ("The file marks this play as illegal.", after)


def test_comments_stand_at_their_turns():
    bodies = [
        "Left over",
        "A model game",
        r"Caf\'e9\line \f1\'e4\'e0 \u-10180?\u-8270?",
        "Early",
        "Bye",
    ]
    records = [
        xg.match_record(ROLLED),
        xg.game_record(ROLLED, (56, "2i", 1, 4)),
        xg.move_record(ROLLED, PLAY, (2524, "i", 2)),
        xg.cube_record(Position(length=5, turn=Side.RED), 1, (0, -1), (292, "i", 3)),
        WON,
    ]
    (game,) = read_match(xg.xg_file(records, map(xg.rtf, bodies))).games
    assert [(turn.act, turn.comment) for turn in game.turns] == [
        (Act.PLAY, "A model game\n\nCafé\nда 🎲"),
        (Act.DOUBLE, "Early"),
        (Act.PASS, ""),
        (Act.END, "Bye"),
    ]


def test_a_broken_comment_costs_nothing_else():
    game = one_game(xg.move_record(ROLLED, PLAY, (2524, "i", 0)), comments=[rb"{\rtf1\uc }"])
    assert (game.turns[0].play, game.turns[0].comment) == (PLAY, "(I cannot read this comment.)")


@pytest.mark.parametrize(
    "tangle",
    [
        rb"{\fonttbl" + rb"\f0\fcharset0 " * 2000 + b"}",
        rb'{\field{\*\fldinst{HYPERLINK "a"}}' * 2000,
    ],
    ids=["fonts", "links"],
)
def test_a_comment_that_would_stall_its_reader(tangle):
    game = one_game(
        xg.move_record(ROLLED, PLAY, (2524, "i", 0)), comments=[rb"{\rtf1 Hello" + tangle]
    )
    assert game.turns[0].comment == "Hello"


def test_a_file_that_was_packed_again_without_its_index():
    records = xg.position_records(Position(), (292, "i", 0))
    streams = (b"".join(records), b"not needed", xg.rtf("Hello"))
    saved = identify(xg.HEADER + b"".join(map(zlib.compress, streams)))
    assert (saved.position, saved.comment) == (Position(), "Hello")


@pytest.mark.parametrize("has_index", [True, False])
def test_comments_are_whole_or_refused(has_index):
    records = xg.position_records(Position(), (292, "i", 1))

    def packed(deleted_bytes):
        comments = [xg.rtf("x" * deleted_bytes), xg.rtf("The last words")]
        streams = (b"".join(records), b"\r\n".join(comments))
        bare = xg.HEADER + b"".join(map(zlib.compress, streams))
        return xg.xg_file(records, comments) if has_index else bare

    assert identify(packed(2_000_000)).comment == "The last words"
    with pytest.raises(InputError, match="5 MB of comments"):
        identify(packed(5_000_000))


def test_a_file_that_is_cut_short_says_so():
    causes = set()
    for size in [*range(4, len(WHOLE), 97), *range(len(WHOLE) - 35, len(WHOLE))]:
        with pytest.raises(InputError) as refusal:
            identify(WHOLE[:size])
        causes.add(str(refusal.value).partition(".")[0])
    assert causes == {"That XG file is incomplete"}


def test_a_changed_byte_is_noticed():
    for at in range(len(xg.HEADER), len(WHOLE) - 32, 101):
        with pytest.raises(InputError, match="damaged"):
            identify(WHOLE[:at] + bytes([WHOLE[at] ^ 1]) + WHOLE[at + 1 :])


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        ([xg.match_record(ROLLED, "AB", (96, "i", 2))], "Hypergammon"),
        ([xg.match_record(ROLLED)], "no game and no position"),
        (xg.match_records(read_match(MATCH))[1:], "damaged"),
        ([*xg.position_records(ROLLED), b"half a record"], "damaged"),
        (xg.position_records(Position(), (32, "i", 2**30)), "damaged"),
    ],
    ids=range(5),
)
def test_records_that_hold_nothing_to_show(records, cause):
    with pytest.raises(InputError, match=cause):
        identify(xg.xg_file(records))


def zeros(megabytes):
    """A zlib stream of zeros. One block is repeated, as compressing them all would take long."""
    packer = zlib.compressobj()
    first, later = (packer.compress(bytes(10**6)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "12")
    return first + later * (megabytes - 1)


CAPPED = """
import resource, sys
from games import InputError
from games.backgammon import read_match
resource.setrlimit(resource.RLIMIT_AS, (250 * 10**6,) * 2)
for path in sys.argv[1:]:
    try:
        read_match(open(path, "rb").read())
    except InputError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_files_made_to_exhaust_memory_are_refused_under_a_cap(tmp_path):
    records = zlib.compress(b"".join(xg.position_records(ROLLED)))
    files = {
        "records": (xg.archive({"temp.xg": zeros(1500)}), "25 MB"),
        "comments": (xg.archive({"temp.xg": records, "temp.xgc": zeros(1500)}), "5 MB"),
        "no index": (xg.HEADER + records + zeros(1500), "25 MB"),
        "nodes": (b"(;GM[6]" + b";" * 1_900_000 + b")", "10,000 moves"),
        "branches": (b"(;GM[6]" + b"(" * 1_900_000, "10,000 moves"),
        "values": (b"(;GM[6]AW" + b"[]" * 900_000 + b")", "10,000 moves"),
        "names": (b"(;GM[6]" + b"AB " * 600_000 + b")", "damaged"),
        "escapes": (b"(;GM[6]C[" + b"\\]" * 900_000, "incomplete"),
    }
    for name, (content, _) in files.items():
        (tmp_path / name).write_bytes(content)
    command = [sys.executable, "-c", CAPPED, *(tmp_path / name for name in files)]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.stderr == ""
    for refusal, (_, cause) in zip(run.stdout.splitlines(), files.values(), strict=True):
        assert cause in refusal
