"""Posts each club's position of the day, after yesterday's answer.

Any step can be cut short and done again: the club is looked at until its day has a message.
"""

import logging
from datetime import date

from bot.chat.posting import Post
from bot.chat.services import Services
from bot.core.errors import RefusalError
from bot.features.club import clubs, days
from bot.features.club.clubs import Club
from bot.features.club.scoring import score_revealed_days
from bot.features.quiz import store as quizzes
from bot.features.quiz.asking import found_question
from bot.features.quiz.chores import post_due_answers
from bot.features.quiz.replies import open_reply
from bot.features.quiz.showing import drawn
from bot.storage.database import DatabaseAwayError
from bot.workers.pool import Line
from games.errors import InputError

log = logging.getLogger(__name__)

_AFTER_TROUBLE, _AFTER_MORE_TROUBLE = 10 * 60, 60 * 60


async def score_days(services: Services, _: Post) -> None:
    """A day is also revealed without a next one, as after `/club stop`."""
    await score_revealed_days(services)


async def post_positions(services: Services, post: Post) -> None:
    """One club's trouble is kept for its organiser, and holds up no other."""
    due_by = services.now()
    while not services.under_way.is_stopping and (club := await clubs.claim_due(services, due_by)):
        try:
            await _look_after(services, post, club)
        except DatabaseAwayError:
            raise
        except (InputError, RefusalError) as error:
            log.info("No daily position in server %d: %s", club.guild_id, error)
            wait = _AFTER_MORE_TROUBLE if club.trouble else _AFTER_TROUBLE
            await clubs.put_off(services.database, club, services.now() + wait, str(error))


async def _look_after(services: Services, post: Post, club: Club) -> None:
    """Unless the club is put off until its next day, its claim lapses and it comes up again."""
    database, schedule, now = services.database, club.schedule, services.now()
    last_posted = await days.last_posted(database, club.guild_id)
    day = schedule.owed_day(now, last_posted)
    if day is None:  # the trouble that lost a day is still worth telling
        await clubs.put_off(database, club, schedule.next_moment(now, last_posted), club.trouble)
    elif await _reveal_before(services, post, club, day) and await _post(services, post, club, day):
        await clubs.put_off(database, club, schedule.next_moment(now, day))


async def _reveal_before(services: Services, post: Post, club: Club, day: date) -> bool:
    database = services.database
    is_seen = await days.close_earlier(database, club.guild_id, day, services.now())
    if not is_seen:
        await post_due_answers(services, post)
        is_seen = await days.close_earlier(database, club.guild_id, day, services.now())
    await score_revealed_days(services)
    return is_seen


async def _post(services: Services, post: Post, club: Club, day: date) -> bool:
    """False if it may not have gone out. Raises `RefusalError` if it surely has not."""
    database, guild_id = services.database, club.guild_id
    now = services.now()
    closes_at = max(club.schedule.next_moment(now, day), now + days.SHORTEST_VOTE)
    draft = days.Draft(guild_id, day, closes_at)
    if not await days.prepare(database, draft):
        found = await found_question(services.engine, 0, club.kind.variant, Line.BACKGROUND)
        await days.prepare(database, draft._replace(found=found))
    if not (attempt := await days.begin_try(database, guild_id, day, services.now())):
        return False
    quiz = await quizzes.load(database, attempt.quiz_id)
    reply = await drawn(services, open_reply, quiz)
    # The quiz's key alone is the nonce of its answer.
    posted = await post(quiz.channel_id, 0, reply, f"day{quiz.id}", attempt.earlier_at)
    if posted is None:
        return False
    if not posted.refusal:
        await days.note_posted(database, guild_id, quiz.id, posted.message_id, now)
        return True
    has_moved = quiz.channel_id != club.channel_id
    if has_moved or not attempt.earlier_at:
        await days.note_refused(database, quiz.id, club.channel_id)
    if has_moved:
        return False
    raise RefusalError(posted.refusal)
