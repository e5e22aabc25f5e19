import pytest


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
    assert f"This works: `/{command} " in reply.content
    assert len(reply.content) < 300
