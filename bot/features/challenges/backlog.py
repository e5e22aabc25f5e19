"""Grades the work that a restart or a fault left saved but ungraded."""

from bot.chat.posting import Post
from bot.chat.services import Services
from bot.features.challenges import catalogue, marks
from bot.storage.schema import DAY
from bot.workers.pool import WorkerError
from games.errors import InputError

WAIT_SECONDS = 5 * 60  # by then, the request that saved it has had its chance
LOOK_BACK_DAYS = 30
FIRST_PAUSE, LONGEST_PAUSE = 60, 3600


class Backlog:
    """Pauses twice as long after each failure, so that one which always fails holds nothing up."""

    def __init__(self) -> None:
        self._failed: dict[int, tuple[int, int]] = {}
        """By submission, when it last failed and the pause after that."""

    async def grade(self, services: Services, _: Post) -> None:
        """The chore: try each submission that has waited long enough, and is not pausing."""
        now = services.now()
        waiting = await marks.ungraded(
            services.database, now - LOOK_BACK_DAYS * DAY, now - WAIT_SECONDS
        )
        self._failed = {key: self._failed[key] for key in waiting if key in self._failed}
        for submission_id in waiting:
            failed_at, pause = self._failed.get(submission_id, (0, 0))
            if now >= failed_at + pause and not await _try(services, submission_id):
                pause = min(max(2 * pause, FIRST_PAUSE), LONGEST_PAUSE)
                self._failed[submission_id] = (services.now(), pause)


async def _try(services: Services, submission_id: int) -> bool:
    try:
        # Tracked, so that it ends at shutdown as a request does.
        with services.under_way.track(user_id=0):
            await _grade(services, submission_id)
    except (WorkerError, InputError):  # our fault, which is logged, or the challenge's
        return False
    return True


async def _grade(services: Services, submission_id: int) -> None:
    database = services.database
    if (work := await marks.first_work(database, id=submission_id, total=None)) is None:
        return  # it has been graded or deleted meanwhile
    entry = await catalogue.find_any(database, work.guild_id, work.challenge)
    own = await catalogue.own_checks(database, work.guild_id, entry)
    seed = entry.seed(work.guild_id, work.user_id, work.hand_in.way, work.id)
    grade = await services.sandbox.grade(work.user_id, entry.name, own, work.hand_in, seed)
    await marks.record(database, submission_id, grade)
