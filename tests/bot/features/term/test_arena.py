"""`/class arena`, from the command to a replay."""

import json

import pytest

from bot.core import pace
from bot.features.arena import store
from bot.features.teaching.handlers import arena
from tests.support.chat import attached, labels, menus
from tests.support.chores import do_chores
from tests.support.classes import enrol

pytestmark = pytest.mark.usefixtures("sandbox")

FIRST = "def choose_move(board, moves): return moves[0]"
CRASHING = "def choose_move(board, moves): return my_secret_plan"


async def test_a_tournament_its_faults_and_its_replays(chat, teacher, graded):
    assert "No student has passed" in (await chat.slash("class arena", teacher)).content
    await enrol(chat, teacher)
    await graded(chat.ann, "choose-move", code=CRASHING)
    await graded(chat.ann, "choose-move", code=FIRST)
    await graded(chat.ann, "choose-move", passed=0, code=CRASHING)
    await graded(chat.bob, "choose-move", code=CRASHING)
    await graded(teacher, "choose-move", code=FIRST)
    table = await chat.slash("class arena", teacher)
    assert not table.ephemeral
    assert "12 games" in table.content
    assert "4\\. bob: 0 (forfeited 6)" in table.content
    assert "Forfeited games: bob." in table.content
    assert not any(private in table.content for private in ("secret", "Bröst"))
    assert (await attached(table)).startswith(b"\x89PNG")
    await chat.restart()

    own = await chat.click(table, "My program", chat.bob)
    assert own.ephemeral
    assert "NameError: name 'my_secret_plan'" in own.content
    ending = await chat.click(own, "See this game", chat.bob)
    assert "Black's program crashed" in ending.content
    assert "secret" not in ending.content
    assert "secret" not in (await chat.click(table, "My program")).content
    assert "no program" in (await chat.click(table, "My program", teacher)).content

    standings = await chat.click(table, "Standings and games", teacher)
    replay = await chat.choose(standings, "Medium bot", teacher)
    assert len(menus(replay)[1]["options"]) == 6
    await chat.click(replay, "Next", teacher)
    assert "Game 1 of 6, move 2 of" in replay.content

    async def exported(member):
        summary = await chat.slash("privacy", member)
        return summary, json.loads(await attached(await chat.click(summary, "Export", member)))

    _, anns = await exported(chat.ann)
    assert [game["fault"] for game in anns["arena_players_details"]] == [None] * 6
    summary, bobs = await exported(chat.bob)
    assert all("my_secret_plan" in game["fault"] for game in bobs["arena_players_details"])
    await chat.click(await chat.click(summary, "Delete", chat.bob), "Delete everything", chat.bob)
    assert "bob" not in (await chat.click(table, "Standings and games")).content


async def test_a_long_tournament_goes_on_by_itself_and_can_be_stopped(
    chat, teacher, graded, services, posts, monkeypatch
):
    await graded(chat.ann, "choose-move", code=FIRST)
    monkeypatch.setattr(pace, "TIME_LIMIT", 0)
    first = await chat.slash("class arena", teacher)
    assert "I will post the table here" in first.content
    assert "Playing 6 games ▱" in (await chat.click(first, "See how it stands")).content
    under_way = await chat.slash("class arena", teacher)
    assert under_way.ephemeral
    await chat.click(under_way, "Stop it", teacher)
    assert "was stopped" in (await chat.click(first, "See how it stands")).content

    await chat.slash("class arena", teacher)
    await chat.restart()
    for posts.is_down in (True, False, False):
        await do_chores(services, posts)
    ((channel_id, table),) = posts
    assert (channel_id, table.files[0].name) == (chat.channel.id, "arena.png")
    assert "6 games" in table.text


async def test_a_class_that_is_too_large_plays_by_section(chat, teacher, graded, monkeypatch):
    monkeypatch.setattr(arena, "MAX_PROGRAMS", 1)
    for member in (chat.ann, chat.bob):
        await graded(member, "choose-move", code=CRASHING)
    assert "up to 1 programs, and there are 2" in (await chat.slash("class arena", teacher)).content
    await enrol(chat, teacher)
    table = await chat.choose(await chat.slash("class arena", teacher), "Lab B", teacher)
    assert not table.ephemeral
    assert ("bob" in table.content, "ann" in table.content) == (True, False)
    assert labels(table) == ["Standings and games", "My program"]


async def test_a_server_keeps_its_latest_tournaments(chat, teacher, graded, clock, monkeypatch):
    monkeypatch.setattr(store, "KEPT_PER_SERVER", 2)
    await graded(chat.ann, "choose-move", code=CRASHING)
    monkeypatch.setattr(store, "_BOTS", (store.Player("Easy bot", level="easy"),))
    tables = []
    for _ in range(3):
        clock.seconds += 1
        tables.append(await chat.slash("class arena", teacher))
    oldest, *kept = [(await chat.click(table, "My program")).content for table in tables]
    assert "stopped or has expired" in oldest
    assert all("forfeited 2 games" in text for text in kept)
