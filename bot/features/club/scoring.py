"""Carries the votes of revealed days over into the standings, which outlive the quizzes."""

from sqlalchemy import func, select, update

from bot.chat.services import Services
from bot.features.club.schema import club_days
from bot.features.quiz.question import Question
from bot.features.quiz.schema import quizzes, votes
from bot.features.standings import daily

_UNSCORED = (
    select(club_days, quizzes.c.question)
    .filter_by(scored=False)
    .join(quizzes)
    .where(quizzes.c.revealed)
    .order_by(club_days.c.day)
)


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
            scores = [daily.Score(v.user_id, v.user_name, question.points(v.choice)) for v in cast]
            day = daily.ScoredDay(guild_id, row.day[:7], day_before and day_before[:7], scores)
            await daily.record(database, connection, day, services.now())
