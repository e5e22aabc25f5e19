"""A scheduled post appears exactly once, or its owner is told why not. No server waits for another.

Each test has a timer of every kind fall due at the same moment.
"""

import asyncio
import re
from collections import Counter
from contextlib import asynccontextmanager
from contextvars import ContextVar
from unittest import mock
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import insert, select, update

from bot.app.clock import Dispatcher
from bot.app.features import FEATURES
from bot.chat import timers
from bot.chat.posting import Channels
from bot.chat.timers import LONGEST_WAIT, Timer
from bot.core.errors import RefusalError
from bot.core.spreadsheet import zip_bytes
from bot.features.course import tables
from bot.features.play.store import uptime
from bot.storage.address import database_url, sqlite_file
from bot.storage.database import Database
from bot.storage.schema import DAY
from bot.workers.sandbox import Sandbox
from classroom.results import Grade
from tests.support import wire
from tests.support.account import RefusedError
from tests.support.classes import SQUARE
from tests.support.clubs import BEST, analyses, analysis
from tests.support.due_work import run_due_work
from tests.support.seasons import analyzed

HOUR, OWNER, GUILD = 3600, 7, int(wire.GUILD_ID)
MANAGER = {"may_manage": True}
POSTS = {
    "the daily answer": "15 January**\n**The answer",
    "the daily position": "16 January**\n**What's your play?",
    "the answer to your quiz": "The answer",
    "the opening of **die**": "## die",
    "the reminder of **roll**": "Reminder: **roll**",
    "the tournament's table": "the arena",
    "that your zip is ready": "Your zip is ready",
    "a message about **Cup**": "Please play",
    "the notice that it is your turn": "it is your turn",
    "the notice that user8's time is up": "time is up",
}
ONCE = Counter(list(POSTS))
MOST_STEPS = 15
MOMENT = 1_800_000_000 + HOUR + DAY  # 16 January, 9:00
_scheduled = {}


class Due:
    """A bot whose timers are all due, and what its channel has got since."""

    def __init__(self, loopback, services):
        self.loopback, self.account, self.services = loopback, loopback.account, services
        self._earlier = len(self.account.posts)

    async def wait(self, seconds=0):
        self.services.clock.seconds += seconds
        if seconds > 120:
            self.account.nonces.clear()
        await run_due_work(self.services)

    @property
    def posted(self):
        return Counter(
            next(what for what, text in POSTS.items() if text in post["content"])
            for post in self.account.posts[self._earlier :]
        )

    async def stored(self, query):
        async with self.services.database.read() as connection:
            return list(await connection.scalars(query))


def named_in(notices):
    return Counter(what for text in notices for what in POSTS if f"post {what} in " in text)


@pytest.fixture
async def due(loopback, running_bot, migrated_address, clock, monkeypatch):
    monkeypatch.setattr("bot.app.run.run_clock", AsyncMock())
    monkeypatch.setattr(Channels, "edit", AsyncMock())  # which the loopback lacks
    monkeypatch.setattr(Sandbox, "grade", AsyncMock(side_effect=RefusalError))
    monkeypatch.setattr(Sandbox, "regrade", AsyncMock(return_value=Grade(4, 4)))
    file = sqlite_file(database_url(migrated_address))
    if _scheduled:  # by an earlier test
        file.write_bytes(_scheduled["database"])
        loopback.account.posts += _scheduled["posts"]
    else:
        async with running_bot() as bot:
            await schedule_everything(loopback, bot.services, clock)
        if file:
            _scheduled.update(database=file.read_bytes(), posts=list(loopback.account.posts))
    Sandbox.grade.side_effect = lambda *_: Grade(8, 8)
    clock.seconds = MOMENT
    async with running_bot() as bot:
        await bot.services.database.write(update(uptime).values(seen_at=MOMENT))  # no downtime
        yield Due(loopback, bot.services)
    assert "ERROR" not in bot.log


async def schedule_everything(loopback, services, clock):
    async def command(name, answer="", /, **options):
        return await (await loopback.slash(name, OWNER, MANAGER, **options)).message(answer)

    await command("club queue", "Added", position=analyses(3))
    await command("club daily", "Done", time="9:00")
    clock.seconds += HOUR
    await run_due_work(services)
    await (await loopback.click(loopback.account.posts[-1], BEST)).message()
    event = await command("club event", "Cup", name="Cup", format="knockout", days=30)
    for player, label in ((7, "Join"), (8, "Join"), (9, "Join"), (OWNER, "Start")):
        await (await loopback.click(event, label, player, MANAGER)).message("Cup")
    matches = loopback.upload("season.zip", zip_bytes({"a.xg": analyzed(1)}))
    await command("replay", "match", file=matches)
    draft = await command("quiz", "only you", position=analysis(9))
    await (await loopback.click(draft, "Post the quiz")).message("your play")
    for challenger, rival, hours in ((OWNER, 8, 48), (8, OWNER, 24)):
        options = {"opponent": wire.User(rival), "hours": hours, "style": "compact"}
        asked = await loopback.slash("play", challenger, game="checkers", **options)
        challenge = await asked.message("challenges you")
        await (await loopback.click(challenge, "Accept", rival)).message("turn")
    await command("class assign", "die", name="die", opens=f"<t:{MOMENT}>")
    await command("class assign", "roll", name="roll", deadline=f"<t:{MOMENT + DAY}>")
    await command("challenge submit", "no grade", name="pips", file=loopback.upload("a.py", b"1"))
    await store_class_work(services, MOMENT)
    await asyncio.gather(*services.under_way._tasks)


async def store_class_work(services, moment):
    """A tournament that is played to its end, and a regrade, which would both need the sandbox."""
    place = {"guild_id": GUILD, "channel_id": int(wire.CHANNEL_ID), "started_at": moment}
    bots = [{"arena_id": "a", "number": n, "name": f"Bot {n}", "level": "easy"} for n in (0, 1)]
    games = [
        {"arena_id": "a", "black": n, "white": 1 - n, "moves": "", "ending": ""} for n in (0, 1)
    ]
    work = {"guild_id": GUILD, "user_id": 8, "user_name": "bob", "challenge": "tile", "size": 1}
    work |= {"submitted_at": moment, "way": "python", "code": SQUARE, "passed": 0, "total": 4}
    regrade = {"id": "r", "guild_id": GUILD, "challenge": "tile", "started_at": moment}
    async with services.database.begin() as connection:
        await connection.execute(insert(tables.arenas), place | {"id": "a", "is_posted": False})
        await connection.execute(insert(tables.arena_players), bots)
        await connection.execute(insert(tables.arena_games), games)
        await connection.execute(insert(tables.submissions), work)
        await connection.execute(
            insert(tables.regrades), regrade | {"done": 0, "last": 2, "passed_over": ""}
        )
        for kind, key in (("tournament", "a"), ("regrade", "r")):
            await timers.schedule(connection, kind, key, moment, guild_id=GUILD, owner_id=OWNER)


async def assert_all_is_done(due):
    assert due.posted == ONCE
    assert any("**Final**" in call.args[-1].text for call in Channels.edit.call_args_list)
    assert await due.stored(select(tables.submissions.c.passed).order_by("id")) == [8, 4]
    assert await due.stored(select(timers.timers.c.kind).where(timers.timers.c.failures > 0)) == []
    listed = await (await due.loopback.slash("club queue", OWNER, MANAGER)).message()
    assert "has 1 position." in listed["content"]


async def test_every_kind_of_timer_is_here_and_runs_once(due):
    kinds = {kind for feature in FEATURES for kind, _ in feature.timers}
    with mock.patch.object(Timer, "run", autospec=True, side_effect=Timer.run) as run:
        for seconds in (0, LONGEST_WAIT):
            await due.wait(seconds)
            await assert_all_is_done(due)
    assert {call.args[0].kind for call in run.call_args_list} == kinds
    assert due.account.direct_messages == []


class Killed(BaseException):
    """As after SIGKILL, nothing catches it, and the run can store and send nothing more."""


def kill_after(steps, patch):
    """End each run after that many commits and requests. Gives the runs that got that far."""
    taken, killed = ContextVar("taken"), []

    def step(count):
        if (run := taken.get(None)) is not None:
            run[0] += count
            if run[0] >= steps:
                raise Killed

    def counted(request):
        async def send(*arguments):
            step(0)
            try:
                return await request(*arguments)
            finally:
                step(1)

        return send

    @asynccontextmanager
    async def begin(database, real=Database.begin, **options):
        step(0)
        async with real(database, **options) as connection:
            yield connection
        step(1)

    async def transact(database, work, *, owner=None):
        async with database.begin(owner=owner) as connection:
            return await work(connection)

    async def run(timer, handler, real=Timer.run):
        if taken.get(None) is not None:  # one timer runs another
            return await real(timer, handler)
        taken.set([0])
        try:
            return await real(timer, handler)
        except Killed:
            killed.append(timer.kind)
            timer.services.clock.seconds += timers.CLAIM_SECONDS  # another may be waiting for it

    patch.setattr(Database, "begin", begin)
    patch.setattr(Database, "transact", transact)
    patch.setattr(Timer, "run", run)
    patch.setattr(Channels, "post", counted(Channels.post))
    return killed


@pytest.mark.slow
@pytest.mark.parametrize("steps", range(MOST_STEPS + 1))
async def test_a_kill_at_any_step_neither_loses_nor_repeats_anything(due, steps):
    with pytest.MonkeyPatch.context() as patch:
        killed = kill_after(steps, patch)
        dispatcher = Dispatcher(FEATURES, due.services)
        for _ in range(3):  # a server runs one of a kind at a time, and a timer can set another
            await dispatcher.start_due()
            await asyncio.gather(*dispatcher.running)
    assert killed or steps, "each run has a first step"
    assert not killed or steps < MOST_STEPS, "the steps must cover the longest run"
    await due.wait(3 * HOUR)
    await assert_all_is_done(due)


def answer_posts_with(due, patch, status, code=0, *, is_applied=False):
    def post(body, files, real=due.account.post):
        if is_applied:
            real(body, files)
        error = RefusedError(status, code, "Fault")
        error.body["retry_after"] = 0.01
        raise error

    patch.setattr(due.account, "post", post)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [(403, 50001, "View Channel"), (403, 50013, "Send Messages"), (404, 10003, "no longer exists")],
)
async def test_a_refused_post_stays_due_and_its_owner_is_told_once(due, status, code, cause):
    with pytest.MonkeyPatch.context() as patch:
        answer_posts_with(due, patch, status, code)
        for seconds in (0, LONGEST_WAIT):
            await due.wait(seconds)
    assert named_in(due.account.direct_messages) == ONCE
    assert all(cause in text for text in due.account.direct_messages)
    await due.wait(LONGEST_WAIT)
    await assert_all_is_done(due)


@pytest.mark.slow
@pytest.mark.parametrize(("status", "is_applied"), [(429, False), (503, False), (502, True)])
async def test_a_post_outlasts_a_fault_of_discord(due, status, is_applied):
    with pytest.MonkeyPatch.context() as patch:
        answer_posts_with(due, patch, status, is_applied=is_applied)
        await due.wait()
    await due.wait(LONGEST_WAIT)
    await assert_all_is_done(due)
    assert due.account.direct_messages == []


@pytest.mark.slow
@pytest.mark.parametrize("can_search", [True, False])
async def test_the_owner_hears_of_a_long_outage(due, can_search):
    with pytest.MonkeyPatch.context() as patch:
        answer_posts_with(due, patch, 503)
        if not can_search:
            patch.setattr(Channels, "find", AsyncMock(side_effect=ConnectionError))
        for _ in range(5):
            await due.wait(600)
    assert named_in(due.account.direct_messages) == ONCE
    await due.wait(LONGEST_WAIT)
    await assert_all_is_done(due)


async def test_a_position_that_may_have_been_posted_is_not_posted_on_the_next_day(due):
    due.account.permissions.read_message_history = False
    with pytest.MonkeyPatch.context() as patch:
        answer_posts_with(due, patch, 503, is_applied=True)
        await due.wait()
    (position,) = (
        post for post in due.account.posts if POSTS["the daily position"] in post["content"]
    )
    await due.wait(DAY + HOUR)
    await (await due.loopback.click(position, BEST)).message("16 January.*\n.*The answer")
    listed = await (await due.loopback.slash("club queue", OWNER, MANAGER)).message()
    assert "has 0 positions." in listed["content"]
    assert not any("offline" in text or "no daily" in text for text in due.account.direct_messages)


async def test_a_deleted_message_is_not_taken_for_a_missing_permission(due):
    with pytest.MonkeyPatch.context() as patch:
        answer_posts_with(due, patch, 503)
        await due.wait()
    old = wire.message({}, "1")  # the channel's last message was a later one
    with mock.patch("discord.http.HTTPClient.logs_from") as history:
        history.side_effect = AsyncMock(
            side_effect=lambda *_, after=None, **__: [] if after else [old]
        )
        await due.wait(LONGEST_WAIT)
    await assert_all_is_done(due)


async def test_a_notice_goes_once_its_post_has_been_made(due):
    due.account.takes_direct_messages = due.account.permissions.view_channel = False
    await due.wait()
    assert named_in(await due.stored(select(timers.notices.c.text))) == ONCE
    due.account.permissions.view_channel = True
    await due.wait(LONGEST_WAIT)
    assert await due.stored(select(timers.notices.c.text)) == []


async def test_a_post_that_cannot_be_looked_for_is_not_repeated(due):
    due.account.permissions.read_message_history = False
    with pytest.MonkeyPatch.context() as patch:
        answer_posts_with(due, patch, 503, is_applied=True)
        await due.wait()
    await due.wait(LONGEST_WAIT)
    assert due.posted == named_in(due.account.direct_messages) == ONCE
    assert all("Read Message History" in text for text in due.account.direct_messages)
    due.account.permissions.read_message_history = True
    await due.wait(LONGEST_WAIT)
    await assert_all_is_done(due)


async def test_the_owner_hears_of_what_downtime_has_made_too_late(due):
    await due.wait(3 * DAY)
    day, reminder = sorted(due.account.direct_messages)
    assert "the reminder of **roll** in <#3000>. I was offline until it was too late" in reminder
    assert "<#3000> got no daily position for 3 days, from 16 January. I was offline." in day


@pytest.mark.parametrize("has_left", [False, True])
async def test_without_direct_messages_the_next_request_brings_the_notice(due, has_left):
    async def notices(user, context=None):
        exchange = await due.loopback.slash("tile", user, context, numbers="1 2 3 4")
        await exchange.message()
        await asyncio.gather(*due.services.under_way._tasks)
        assert all(message["flags"] & wire.EPHEMERAL for message in exchange.messages[1:])
        return named_in(message["content"] for message in exchange.messages[1:])

    due.account.takes_direct_messages = due.account.permissions.view_channel = False
    if has_left:  # the server's managers are then told
        async with due.services.database.begin() as connection:
            await timers.PERSONAL[0].before_deleting(connection, OWNER, 0)
    await due.wait()
    due.services.awaiting_notice.clear()  # as in another process
    await due.wait()
    reader = (9, MANAGER) if has_left else (OWNER,)
    is_personal = re.compile("notice|zip").search  # and so not for the server's managers
    theirs = Counter(what for what in POSTS if not (has_left and is_personal(what)))
    assert [await notices(*each) for each in ((10,), reader, reader)] == [{}, theirs, {}]


@pytest.mark.parametrize(
    ("context", "cause"),
    [
        ({"permissions": 0}, "View Channel"),
        ({"permissions": 1 << 10}, "Send Messages"),
        ({"where": "user-install"}, "not a member here"),
    ],
)
async def test_a_command_says_at_once_that_its_later_post_would_be_refused(
    loopback, running_bot, context, cause
):
    async with running_bot():
        draft = await (await loopback.slash("quiz", position=analysis())).message("only you")
        quiz = await loopback.click(draft, "Post the quiz", context=context)
        warnings = [await quiz.message("cannot post the answer")]
        if "where" not in context:
            options = {"name": "die", "opens": "1 day", "deadline": "5 days"}
            assigned = await loopback.slash("class assign", OWNER, MANAGER | context, **options)
            warnings.append(await assigned.message("cannot post its opening or its reminder"))
    for warning in warnings:
        assert (cause in warning["content"], warning["flags"]) == (True, wire.EPHEMERAL)


async def test_no_server_waits_for_another(chat, services, clock, monkeypatch):
    async def post(channels, channel_id, *rest, real=Channels.post):
        if channel_id == chat.channel.id:
            await asyncio.Event().wait()  # as discord.py does in a long rate limit
        return await real(channels, channel_id, *rest)

    other = chat.env.create_guild()
    elsewhere = other.create_text_channel("club")
    for guild, channel, count in ((chat.guild, chat.channel, 25), (other, elsewhere, 1)):
        organiser = chat.member("organiser", guild, manage_guild=True)
        await organiser.slash(channel, "club queue", position=analysis())
        await organiser.slash(channel, "club daily", time="9:00")
        for minutes in range(60 - count, 60):  # more than start in one round, and all earlier
            await organiser.slash(channel, "class assign", name="die", opens=f"{minutes} min")
    monkeypatch.setattr(Channels, "post", post)
    clock.seconds += HOUR
    before, dispatcher = len(elsewhere.history()), Dispatcher(FEATURES, services)
    await dispatcher.start_due()
    await asyncio.gather(
        *(t for t, timer in dispatcher.running.items() if timer.guild_id == other.id)
    )
    assert len(elsewhere.history()) == before + 2
    for task in dispatcher.running:
        task.cancel()
    await asyncio.gather(*dispatcher.running, return_exceptions=True)
