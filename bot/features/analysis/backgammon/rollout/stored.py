"""A finished rollout, held for its Share button."""

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.features.analysis.backgammon.question import Question, pack_plays, unpacked
from bot.features.backgammon.packing import pack
from bot.features.held import store
from bot.features.held.schema import ROLLOUT_DAYS
from bot.storage.json_format import JsonFormat
from games.backgammon.rollout import Estimate, Rollout

_FORMAT = JsonFormat()


async def hold_rollout(request: Request, question: Question, found: Rollout) -> str:
    """Gives its key."""
    fields = {
        "position": pack(question.position),
        "plays": pack_plays(*question.plays),
        "trials": found.trials,
        "estimates": [estimate._asdict() for estimate in found.estimates],
    }
    return await store.hold(request, _FORMAT.write(fields), ROLLOUT_DAYS)


async def held_rollout(request: Request, key: str) -> tuple[Question, Rollout]:
    """Raises `RefusalError` if it is gone."""
    if (data := await store.load(request, key)) is None:
        raise RefusalError(
            f"This rollout has expired, or could not be stored: I keep one for {ROLLOUT_DAYS} "
            "days. Press Rollout again."
        )
    fields = _FORMAT.read(data)
    estimates = [Estimate(**each) for each in fields["estimates"]]
    return unpacked(fields["position"], fields["plays"]), Rollout(fields["trials"], estimates)
