"""The mistakes in a stored replay, whichever game it records."""

from asyncio import to_thread
from collections.abc import Sequence

from bot.features.kinds.registry import KINDS, Kind
from bot.features.replay import store
from bot.features.replay.review.backgammon import mistakes as backgammon
from bot.features.replay.review.backgammon.result import Review
from bot.features.replay.review.checkers import mistakes as checkers
from bot.features.replay.review.checkers.result import GameReview
from bot.features.replay.review.findings import Finding, Findings, Scene
from bot.features.replay.store import Replay
from bot.storage.database import Database

NOT_STORED = "The stored review differs from this message. Press **Review** to see it."


async def stored_findings(database: Database, replay: Replay, game: int | None) -> Findings:
    """From the review that covers this game. Empty if there is none yet."""
    if game and KINDS[replay.kind].is_reviewed_by_game:
        _, review = await store.game_with_review(database, replay.id, game)
        return checkers.findings(GameReview.load(review), game) if review else Findings()
    return await to_thread(_in_match, replay.review) if replay.review else Findings()


def _in_match(review: str) -> Findings:
    return backgammon.findings(Review.load(review))


async def stored_scenes(
    database: Database, replay: Replay, found: Sequence[Finding]
) -> list[Scene]:
    """One for each of `found`, in their order."""
    numbers = [finding.game for finding in found]
    games = await store.column(database, replay.id, "data", range(min(numbers), max(numbers) + 1))
    return await to_thread(scenes, KINDS[replay.kind], games, found)


def scenes(kind: Kind, games: dict[int, str], found: Sequence[Finding]) -> list[Scene]:
    """The same, from the games' `data` by number."""
    in_game = checkers.scenes if kind.is_reviewed_by_game else backgammon.scenes
    by_finding: dict[Finding, Scene] = {}
    for number in {finding.game for finding in found}:
        own = [finding for finding in found if finding.game == number]
        by_finding.update(zip(own, in_game(games[number], own), strict=True))
    return [by_finding[finding] for finding in found]
