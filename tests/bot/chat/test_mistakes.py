import re

import pytest

from tests.support.records import needs_engine

DRAUGHTS = "W:W33,38:B18,19"
XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"


def example_in(reply, command):
    """The options of the example, which must be for the same command."""
    (typed,) = re.findall(rf"\nExample: `/{command} (.*)`$", reply.content)
    words = re.split(r"(?:^| )([a-z]+):", typed)[1:]
    return {
        name: int(value) if name in ("size", "north") else value
        for name, value in zip(words[::2], words[1::2], strict=True)
    }


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("backgammon", {"position": "0 " * 27}, "28 numbers, but this has 27"),
        ("backgammon", {"position": "0 0 o " + "0 " * 25}, "Entry 3, `o`"),
        ("backgammon", {"position": "-16 " + "0 " * 27}, "Red has 16 checkers"),
        ("backgammon", {"position": "0 " * 25 + "1 0 0"}, "Red's bar, so its sign is wrong"),
        ("backgammon", {"position": "9" * 5000}, "far too large"),
        ("tile", {"numbers": "1 5 7 0"}, "from 1 to 99"),
        ("tile", {"numbers": "1 5 7 9", "north": 5}, "1, 2, 3 or 4"),
        ("checker", {"size": 501}, "limit is 500"),
    ],
)
async def test_a_mistake_is_private_and_shows_what_works(chat, command, options, cause):
    reply = await chat.slash(command, **options)
    assert reply.ephemeral
    assert cause in reply.content
    assert len(reply.content) < 300
    assert not (await chat.slash(command, **example_in(reply, command))).ephemeral


@pytest.mark.parametrize(
    ("command", "options", "wrong", "game"),
    [
        ("backgammon", {"position": XGID, "dice": "78"}, "dice", "to play 63"),
        ("backgammon", {"position": XGID, "moves": "24/1"}, "moves", "8/5 6/5"),
        ("backgammon", {"position": XGID[:20], "moves": "8/5 6/5"}, "position", "XGID"),
        ("checker", {"position": "W:W33,99:B1"}, "position", "International"),
        ("checker", {"position": DRAUGHTS, "moves": "33-1"}, "moves", "International"),
        ("checker", {"moves": "11-20"}, "moves", "American"),
        ("checker", {"moves": "c3-c4"}, "moves", "Russian"),
        ("checker", {"moves": "c3-c4", "variant": "brazilian"}, "moves", "Brazilian"),
        ("analyze", {"position": "W:Wa1,a2:Bb8"}, "position", "Russian"),
        ("quiz", {"position": "nonsense", "game": "checkers"}, "position", "American"),
        ("quiz", {"position": "nonsense", "game": "draughts"}, "position", "International"),
        ("quiz", {"position": "nonsense", "game": "russian"}, "position", "Russian"),
        ("quiz", {"position": "nonsense", "game": "brazilian"}, "position", "Brazilian"),
        pytest.param("analyze", {"dice": "7"}, "dice", "63", marks=needs_engine),
        pytest.param("quiz", {"position": "nonsense"}, "position", "31", marks=needs_engine),
    ],
)
async def test_the_example_is_for_the_wrong_option_and_the_same_game(
    chat, command, options, wrong, game
):
    example = example_in(await chat.slash(command, **options), command)
    assert wrong in example
    assert ("position" in example) == (wrong == "position")
    chat.mistakes.clear()
    assert game in (await chat.slash(command, **example)).content
    assert chat.mistakes == []


async def test_a_message_that_says_what_works_has_no_example(chat):
    reply = await chat.slash("quiz", position=DRAUGHTS, hours=0)
    assert "`hours`" in reply.content
    assert "Example" not in reply.content
