"""Work that was due under the first release is done after the upgrade."""

from unittest.mock import AsyncMock

from bot.workers.sandbox import Sandbox
from classroom.results import Grade
from tests.support.due_work import run_due_work
from tests.support.in_process import bot_in_process
from tests.support.stored import opened, write_released

NOW, MIDNIGHT = 1_800_000_000, 1_799_971_200
DUE = f"""
UPDATE clubs SET due_at = {MIDNIGHT};
UPDATE quizzes SET closes_at = {MIDNIGHT};
UPDATE assignments SET channel_id = 3000, deadline = {NOW + 3600}, remind_at = {NOW - 82800};
UPDATE games SET notify_at = due_at WHERE id = 'dd2a214c451f3378';
UPDATE submissions SET submitted_at = {NOW - 600}, passed = NULL, total = NULL;
INSERT INTO submissions VALUES (2, 2000, 8, 'bob', 'mine', {NOW}, 'python', 1, 0, 9, NULL, NULL, '1', NULL);
INSERT INTO regrades VALUES (2000, 'mine', 'r', {NOW}, NULL, 1, 2, '', '{{"format":1,"results":[]}}');
INSERT INTO arenas VALUES ('a', 2000, 3000, {NOW}, NULL, 0);
INSERT INTO arena_players VALUES ('a', 0, 'Easy bot', NULL, NULL, 'easy');
INSERT INTO arena_players VALUES ('a', 1, 'Medium bot', NULL, NULL, 'medium');
INSERT INTO arena_games VALUES ('a', 0, 1, 1, '', '', NULL), ('a', 1, 0, 1, '', '', NULL);
"""  # noqa: E501
POSTS = (
    "29 December**\n**The answer",
    "December 2026",
    "15 January**\n**What's your play?",
    "Reminder: **mine**",
    "time is up",
    "Medium bot wins the arena",
)


async def test_every_kind_of_due_work_gets_its_timer(loopback, tmp_path, clock, monkeypatch):
    monkeypatch.setattr("bot.app.run.run_clock", AsyncMock())
    monkeypatch.setattr(Sandbox, "grade", AsyncMock(return_value=Grade(3, 24)))
    monkeypatch.setattr(Sandbox, "regrade", AsyncMock(return_value=Grade(4, 24)))
    file = write_released(tmp_path / "old.db", change=DUE)
    async with bot_in_process(loopback, str(file), clock) as bot:
        await run_due_work(bot.services)
    posts = [post["content"] for post in loopback.account.posts]
    assert sorted(text for post in posts for text in POSTS if text in post) == sorted(POSTS)
    assert (len(posts), bot.log) == (len(POSTS), "")
    with opened(file) as new:
        assert new.execute("SELECT passed FROM submissions ORDER BY id").fetchall() == [(3,), (4,)]
