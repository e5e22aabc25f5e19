"""The chances in the match, which follow from a review's equities by the engine's table."""

from asyncio import to_thread
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core.errors import RefusalError
from bot.features.kinds.backgammon.stored import load_game
from bot.features.replay.review.backgammon.result import Review
from bot.workers.engine import MATCH_CHANCES, Engine
from games.backgammon.match.record import Turn
from games.backgammon.match.review import Verdict, can_be_judged


async def with_match_chances(
    engine: Engine, user_id: int, review: Review, stored_games: Sequence[str]
) -> Review:
    """Unchanged for a money session, or if the engine cannot help. The chart is then by game."""
    if review.source == "outdated" or not (rated := await to_thread(_rated, review, stored_games)):
        return review
    with suppress(RefusalError):
        chances = await engine.run(MATCH_CHANCES(list(rated.values())), user_id)
        found = dict(zip(rated, chances, strict=True))
        verdicts = [replace(each, match_chance=found.get(each)) for each in review.verdicts]
        return replace(review, verdicts=verdicts)
    return review


def _rated(review: Review, stored_games: Sequence[str]) -> dict[Verdict, tuple[Turn, float]]:
    games = [load_game(game)[0] for game in stored_games]
    rated = {
        verdict: (games[verdict.game - 1].turns[verdict.move - 1], verdict.equity)
        for verdict in review.verdicts
        if verdict.equity is not None
    }
    in_reach = all(turn.position.length and can_be_judged(turn) for turn, _ in rated.values())
    return rated if in_reach else {}
