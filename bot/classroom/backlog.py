"""Grades the work that a restart or a fault left saved but ungraded."""

from contextlib import suppress

from bot.classroom import catalogue, marks
from bot.pool import WorkerError
from bot.services import Services
from games.errors import InputError

WAIT_SECONDS = 5 * 60  # by then, the request that saved it has had its chance
LOOK_BACK_DAYS = 30


class Backlog:
    """Tries each submission once a run, so that one which always fails holds nothing up."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._tried_until = services.now() - LOOK_BACK_DAYS * 24 * 3600

    async def grade(self) -> None:
        services = self._services
        until = services.now() - WAIT_SECONDS
        for submission_id in await marks.ungraded(services.database, self._tried_until, until):
            # Tracked, so that it ends at shutdown as a request does.
            with services.under_way.track(user_id=0), suppress(WorkerError, InputError):
                await _grade(services, submission_id)
        self._tried_until = until


async def _grade(services: Services, submission_id: int) -> None:
    database = services.database
    if (work := await marks.ungraded_work(database, submission_id)) is None:
        return
    entry = (await catalogue.entries(database, work.guild_id, hidden=True))[work.challenge]
    own_source = await catalogue.own_source(database, work.guild_id, entry.name)
    seed = entry.seed(work.guild_id, work.user_id, work.hand_in.way)
    grade = await services.grader.grade(work.user_id, entry.name, own_source, work.hand_in, seed)
    await marks.record(database, submission_id, grade)
