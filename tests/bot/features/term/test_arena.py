"""`/class arena`, from the command to a replay."""

import asyncio
import json
import time

import pytest

from bot.chat.outbox import Outbox
from bot.chat.timers import FIRST_WAIT
from bot.features.course import arena, arena_store
from bot.workers import batches
from bot.workers.job import Job
from classroom.submission import Submission
from tests.support.chat import attached, fenced, labels, menus
from tests.support.classes import enrol
from tests.support.due_work import run_due_work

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
    headings, *_, last = fenced(table).splitlines()
    assert (headings, last) == ("# Points Player", "4      0 bob")
    assert "because of an error: bob (6 games)." in table.content
    assert not any(private in table.content for private in ("secret", "Bröst"))
    assert (await attached(table)).startswith(b"\x89PNG")
    await chat.restart()

    own = await chat.click(table, "My program", chat.bob)
    assert own.ephemeral
    assert "NameError: name 'my_secret_plan'" in own.content
    ending = await chat.click(own, "See this game", chat.bob)
    assert "Black's program crashed" in ending.content
    assert "(White) beat bob (Black)" in ending.content
    assert "secret" not in ending.content
    assert "secret" not in (await chat.click(table, "My program")).content
    assert "no program" in (await chat.click(table, "My program", teacher)).content

    standings = await chat.click(table, "Standings and games", teacher)
    assert fenced(standings) == fenced(table)
    replay = await chat.choose(standings, "Medium bot", teacher)
    assert len(menus(replay)[1]["options"]) == 6
    await chat.click(replay, "Next", teacher)
    assert "Game 1 of 6, move 1 of" in replay.content
    assert "Next move: White played" in replay.content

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
    monkeypatch.setattr(batches, "TIME_LIMIT", 0)
    first = await chat.slash("class arena", teacher)
    assert "I will post the table here" in first.content
    assert "Playing 6 games ▱" in (await chat.click(first, "See the standings")).content
    under_way = await chat.slash("class arena", teacher)
    assert under_way.ephemeral
    await chat.click(under_way, "Stop it", teacher)
    assert "was stopped" in (await chat.click(first, "See the standings")).content

    await chat.slash("class arena", teacher)
    await chat.restart()
    for posts.is_down in (True, False, False):
        await run_due_work(services)
        services.clock.seconds += FIRST_WAIT
    ((channel_id, table),) = posts
    assert (channel_id, table.files[0].name) == (chat.channel.id, "arena.png")
    assert "6 games" in table.text


async def test_a_class_that_is_too_large_plays_by_section(chat, teacher, graded, monkeypatch):
    monkeypatch.setattr(arena, "MAX_PROGRAMS", 1)
    for member in (chat.ann, chat.bob):
        await graded(member, "choose-move", code=CRASHING)
    assert "up to 1 programs, but there are 2" in (await chat.slash("class arena", teacher)).content
    await enrol(chat, teacher)
    table = await chat.choose(await chat.slash("class arena", teacher), "Lab B", teacher)
    assert not table.ephemeral
    assert ("bob" in table.content, "ann" in table.content) == (True, False)
    assert labels(table) == ["Standings and games", "My program"]


async def test_a_server_keeps_its_latest_tournaments(chat, teacher, graded, clock, monkeypatch):
    monkeypatch.setattr(arena_store, "KEPT_PER_SERVER", 2)
    await graded(chat.ann, "choose-move", code=CRASHING)
    monkeypatch.setattr(arena_store, "_BOTS", (arena_store.Player("Easy bot", level="easy"),))
    tables = []
    for _ in range(3):
        clock.seconds += 1
        tables.append(await chat.slash("class arena", teacher))
    oldest, *kept = [(await chat.click(table, "My program")).content for table in tables]
    assert "stopped or has expired" in oldest
    assert all("2 games because of an error" in text for text in kept)


async def test_the_bar_moves_as_the_games_are_played(chat, teacher, graded, monkeypatch):
    monkeypatch.setattr(batches, "REPORT_EVERY", -1)  # the simulated clock stands still
    monkeypatch.setattr(arena, "_GAMES_A_JOB", 1)
    monkeypatch.setattr(arena_store, "_BOTS", ())
    show, shown = Outbox.show, []

    async def noted(outbox, reply):
        shown.append(reply)
        return await show(outbox, reply)

    monkeypatch.setattr(Outbox, "show", noted)
    for member in (chat.ann, chat.bob):
        await graded(member, "choose-move", code=CRASHING)
    await chat.slash("class arena", teacher)
    *bars, _ = shown
    assert [bar.text.split("\n")[0].split()[-1] for bar in bars] == ["0%", "50%", "100%"]
    assert {bar.rows[0][0].label for bar in bars} == {"See the standings"}
    (table,) = chat.channel.history()
    assert "the arena" in table.content


async def test_grading_does_not_wait_for_games(services, monkeypatch):
    endless = Job(time.sleep, seconds=900)(900)
    monkeypatch.setattr("bot.workers.sandbox._PLAY_GAMES", lambda *_, **__: endless)
    await services.sandbox.prepare()
    games = [asyncio.create_task(services.sandbox.play_games({}, [], "")) for _ in range(2)]
    await asyncio.sleep(0.1)  # they take their workers
    async with asyncio.timeout(60):
        grade = await services.sandbox.grade(7, "choose-move", None, Submission("python", FIRST), 1)
    assert grade.passed == grade.total
    assert [game.cancel() for game in games] == [True, True]
