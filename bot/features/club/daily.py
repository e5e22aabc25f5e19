"""Posts each club's position of the day, after the answer to the one before, and scores it."""

from datetime import date, timedelta
from typing import Any

from sqlalchemy import Row, func, select, update

from bot.chat.feature import Handlers
from bot.chat.timers import UNKNOWN, Timer, run_now
from bot.core.errors import RefusalError
from bot.features.club import standings, store, winners
from bot.features.club.store import Club, club_days
from bot.features.kinds.questions import Question
from bot.features.quiz import store as quiz_store
from bot.features.quiz.replies import drawn, open_reply, post_answer
from bot.features.quiz.store import votes
from bot.workers.pool import Priority
from games.counts import counted

handlers = Handlers()
_WHAT = "the daily position"


@handlers.timer(store.DAILY_TIMER)
async def run_club(timer: Timer) -> int | None:
    """End the days whose time is up, and post the position that is due.

    After `/club stop` it runs until the last day is scored.
    """
    services, database, guild_id = timer.services, timer.services.database, timer.guild_id
    club, now = await store.load_club(database, guild_id), services.now()
    if club:
        timer.is_for(_WHAT, club.channel_id)
    await _note_lost_receipts(timer, club.schedule.due_day(now, None) if club else None)
    if club is None or now < club.due_at:
        closes_at = await _end_days(timer, early=False)
        return min(closes_at or club.due_at, club.due_at) if club else closes_at

    last_posted = await store.last_posted(database, guild_id)
    day = club.schedule.due_day(now, last_posted)
    closes_at = await _end_days(timer, early=day is not None)
    if day and closes_at:
        return closes_at
    if day:
        await _post(timer, club, day)
    due_at = club.schedule.next_time(now, day or last_posted)
    await store.set_due(database, club, due_at, None if day else club.trouble)
    first = club.schedule.latest_day(club.due_at)
    first = max(first, last_posted + timedelta(1)) if last_posted else first
    if missed := [
        each for each in club.schedule.days(first, club.schedule.latest_day(now)) if each != day
    ]:
        await timer.tell(
            f"<#{club.channel_id}> got no daily position for {counted(len(missed), 'day')}, from "
            f"{missed[0].day} {missed[0]:%B}. {club.trouble or 'I was offline.'} "
            "To end the daily position, use `/club stop`."
        )
    return now  # to work out the next time afresh


async def _note_lost_receipts(timer: Timer, today: date | None) -> None:
    """Count a position as posted if it is in the channel, or may be and its day is over."""
    database, guild_id = timer.services.database, timer.guild_id
    for row in await store.unscored_days(database, guild_id):
        if row.message_id or (found := await timer.find_post(row.quiz_id)) is None:
            continue
        if found == UNKNOWN:
            if row.day == str(today) or row.message_id == UNKNOWN:
                continue
            await timer.give_up(row.channel_id, what=_WHAT, part=row.quiz_id)
        await store.note_posted(database, guild_id, row.quiz_id, found, timer.services.now())


async def _end_days(timer: Timer, *, early: bool) -> int | None:
    """Reveal and score the days whose votes have closed. Gives when the next one closes."""
    services, guild_id = timer.services, timer.guild_id
    for row in await store.unscored_days(services.database, guild_id):
        if row.message_id is None:
            continue
        closes_at: int = row.closes_at
        if early:
            closes_at = min(closes_at, row.posted_at + store.SHORTEST_VOTE)
        if closes_at > services.now():
            return closes_at
        await run_now(services, quiz_store.ANSWER_TIMER, row.quiz_id, post_answer)
        await _score(timer, row)
        await winners.announce_if_over(services, guild_id, row.day[:7])
    return None


async def _post(timer: Timer, club: Club, day: date) -> None:
    services, database = timer.services, timer.services.database
    kept = None
    for row in await store.unscored_days(database, club.guild_id):
        if row.day == str(day) and await timer.may_have_posted(row.quiz_id):
            kept = row.quiz_id
    try:
        if not (key := await store.prepare(timer, club, day, kept=kept)):
            card = await club.kind.find_puzzle(services.engine, 0, Priority.BACKGROUND)
            key = await store.prepare(timer, club, day, kept=None, found=card.question)
        assert key
        reply = await drawn(services, open_reply, await quiz_store.load(database, key))
        message_id = await timer.post(club.channel_id, reply, what=_WHAT, part=key)
    except RefusalError as error:
        await store.set_due(database, club, club.due_at, str(error))
        raise
    await store.note_posted(database, club.guild_id, key, message_id, services.now())


async def _score(timer: Timer, row: Row[Any]) -> None:
    """Carry a day's votes over into the standings, which outlive the quiz."""
    services, database, guild_id = timer.services, timer.services.database, timer.guild_id
    await quiz_store.reveal(database, row.quiz_id, services.now())  # even if its post has failed
    question = Question.load(row.question)
    mark = update(club_days).filter_by(guild_id=guild_id, day=row.day, scored=False)
    scored = select(func.max(club_days.c.day)).filter_by(guild_id=guild_id, scored=True)
    async with database.begin(owner=guild_id) as connection:
        day_before = await connection.scalar(scored)
        if not (await connection.execute(mark.values(scored=True))).rowcount:
            return
        cast = await connection.execute(select(votes).filter_by(quiz_id=row.quiz_id))
        scores = [standings.Score(v.user_id, v.user_name, question.points(v.choice)) for v in cast]
        day = standings.ScoredDay(guild_id, row.day[:7], day_before and day_before[:7], scores)
        await standings.record_day(database, connection, day, services.now())
        await winners.note_scored(timer, connection, day.month, row.channel_id)
