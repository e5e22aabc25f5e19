"""`game` and `variant` show the same names, and each takes the other's."""

import pytest

from tests.support.chat import labels

SHOWN = ["backgammon", "checkers", "draughts", "russian", "brazilian"]


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("checkers", "American checkers"),
        ("american", "American checkers"),
        ("draughts", "International draughts"),
        (" International ", "International draughts"),
        ("Russian draughts", "Russian draughts"),
    ],
)
async def test_every_name_works_in_both_options(chat, terminal, typed, title):
    assert title in (await chat.slash("checker", variant=typed)).content
    assert title in (await chat.slash("checker", position=f"{typed} start")).content
    assert title in (await chat.slash("play", game=typed)).content
    offer = await chat.slash("quiz", game=typed)
    assert title in offer.content
    assert labels(offer) == ["Find a position"]
    assert title in terminal("checker", "--variant", typed)[1]


async def test_before_a_fen_the_word_draughts_names_no_variant(chat):
    reply = await chat.slash("checker", position="Draughts W:W17,22,23:B11,13")
    assert "American checkers" in reply.content


@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("play", "game"),
        ("quiz", "game"),
        ("practice", "game"),
        ("club daily", "game"),
        ("checker", "variant"),
        ("analyze", "variant"),
    ],
)
async def test_one_name_is_shown_and_an_unknown_one_is_refused(chat, teacher, command, option):
    async def suggested(typed):
        found = await teacher.autocomplete(chat.channel, command, option, typed)
        return [choice["value"] for choice in found]

    assert await suggested("") == SHOWN[option == "variant" :]
    assert await suggested("Inter") == ["draughts"]
    required = {"time": "9:00"} if command == "club daily" else {}
    reply = await chat.slash(command, teacher, **{option: "chess"}, **required)
    assert reply.ephemeral
    assert f"`chess`. Choose {SHOWN[command == 'checker']}" in reply.content
