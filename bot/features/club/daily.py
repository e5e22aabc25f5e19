"""Posts each club's position of the day, after yesterday's answer.

Any step can be cut short and done again: the club is looked at until its day has a message.
"""

import logging
from datetime import date

from sqlalchemy import func, select, update

from bot.chat.posting import Post
from bot.chat.services import Services
from bot.core.errors import RefusalError
from bot.features.club import standings, store
from bot.features.club.store import Club, club_days
from bot.features.quiz import store as quiz_store
from bot.features.quiz.questions import Question, found_question
from bot.features.quiz.replies import drawn, open_reply, post_due_answers
from bot.features.quiz.store import quizzes, votes
from bot.storage.database import DatabaseUnavailableError
from bot.workers.pool import Priority
from games.errors import InputError

log = logging.getLogger(__name__)

_AFTER_TROUBLE, _AFTER_MORE_TROUBLE = 10 * 60, 60 * 60
_UNSCORED = (
    select(club_days, quizzes.c.question)
    .filter_by(scored=False)
    .join(quizzes)
    .where(quizzes.c.revealed)
    .order_by(club_days.c.day)
)


async def score_days(services: Services, _: Post) -> None:
    """A day is also revealed without a next one, as after `/club stop`."""
    await score_revealed_days(services)


async def post_positions(services: Services, post: Post) -> None:
    """One club's trouble is kept for its organiser, and holds up no other."""
    due_by = services.now()
    while not services.under_way.is_stopping and (club := await store.claim_due(services, due_by)):
        try:
            await _look_after(services, post, club)
        except DatabaseUnavailableError:
            raise
        except (InputError, RefusalError) as error:
            log.info("No daily position in server %d: %s", club.guild_id, error)
            wait = _AFTER_MORE_TROUBLE if club.trouble else _AFTER_TROUBLE
            await store.put_off(services.database, club, services.now() + wait, str(error))


async def _look_after(services: Services, post: Post, club: Club) -> None:
    """Unless the club is put off until its next day, its claim lapses and it comes up again."""
    database, schedule, now = services.database, club.schedule, services.now()
    last_posted = await store.last_posted(database, club.guild_id)
    day = schedule.owed_day(now, last_posted)
    if day is None:  # the trouble that lost a day is still worth telling
        await store.put_off(database, club, schedule.next_moment(now, last_posted), club.trouble)
    elif await _reveal_before(services, post, club, day) and await _post(services, post, club, day):
        await store.put_off(database, club, schedule.next_moment(now, day))


async def _reveal_before(services: Services, post: Post, club: Club, day: date) -> bool:
    database = services.database
    is_seen = await store.close_earlier(database, club.guild_id, day, services.now())
    if not is_seen:
        await post_due_answers(services, post)
        is_seen = await store.close_earlier(database, club.guild_id, day, services.now())
    await score_revealed_days(services)
    return is_seen


async def _post(services: Services, post: Post, club: Club, day: date) -> bool:
    """False if it may not have gone out. Raises `RefusalError` if it surely has not."""
    database, guild_id = services.database, club.guild_id
    now = services.now()
    closes_at = max(club.schedule.next_moment(now, day), now + store.SHORTEST_VOTE)
    draft = store.Draft(guild_id, day, closes_at)
    if not await store.prepare(database, draft):
        found = await found_question(services.engine, 0, club.kind.variant, Priority.BACKGROUND)
        await store.prepare(database, draft._replace(found=found))
    if not (attempt := await store.begin_try(database, guild_id, day, services.now())):
        return False
    quiz = await quiz_store.load(database, attempt.quiz_id)
    reply = await drawn(services, open_reply, quiz)
    # The quiz's key alone is the nonce of its answer.
    posted = await post(quiz.channel_id, 0, reply, f"day{quiz.id}", attempt.earlier_at)
    if posted is None:
        return False
    if not posted.refusal:
        await store.note_posted(database, guild_id, quiz.id, posted.message_id, now)
        return True
    has_moved = quiz.channel_id != club.channel_id
    if has_moved or not attempt.earlier_at:
        await store.note_refused(database, quiz.id, club.channel_id)
    if has_moved:
        return False
    raise RefusalError(posted.refusal)


async def score_revealed_days(services: Services) -> None:
    """Each day counts once, whichever process comes to it first."""
    database = services.database
    async with database.read() as connection:
        unscored = (await connection.execute(_UNSCORED)).all()
    for row in unscored:
        question, guild_id = Question.load(row.question), row.guild_id
        mark = update(club_days).filter_by(guild_id=guild_id, day=row.day, scored=False)
        scored = select(func.max(club_days.c.day)).filter_by(guild_id=guild_id, scored=True)
        async with database.begin(owner=guild_id) as connection:
            day_before = await connection.scalar(scored)
            if not (await connection.execute(mark.values(scored=True))).rowcount:
                continue
            cast = await connection.execute(select(votes).filter_by(quiz_id=row.quiz_id))
            scores = [
                standings.Score(v.user_id, v.user_name, question.points(v.choice)) for v in cast
            ]
            day = standings.ScoredDay(guild_id, row.day[:7], day_before and day_before[:7], scores)
            await standings.record_day(database, connection, day, services.now())
