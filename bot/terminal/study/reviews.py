"""A file of games, and its review."""

from dataclasses import dataclass

from bot.core.replies import Reply
from bot.features.kinds.recording import Recording
from bot.features.kinds.registry import KINDS
from bot.features.replay.reading import read_upload
from bot.features.replay.review.backgammon import mistakes as backgammon
from bot.features.replay.review.backgammon.chances import with_match_chances
from bot.features.replay.review.backgammon.replies import review_reply
from bot.features.replay.review.backgammon.result import Review
from bot.features.replay.review.backgammon.running import review_match
from bot.features.replay.review.checkers import mistakes as checkers
from bot.features.replay.review.checkers.replies import game_review_reply
from bot.features.replay.review.checkers.running import review_game
from bot.features.replay.review.findings import Findings
from bot.terminal.console import number, read_game_file
from bot.terminal.study.engine import print_progress
from bot.workers.engine import Engine
from games.errors import InputError
from games.records import Format, identify


@dataclass(frozen=True)
class Opened:
    """A file that has been read, and the review that it carries."""

    recording: Recording
    review: Review | None

    @property
    def games(self) -> dict[int, str]:
        """Each game's `data`, by number."""
        return {place: game.data for place, game in enumerate(self.recording.games, 1)}


def open_file(path: str) -> Opened:
    """Raises `InputError` unless it holds games."""
    content = read_game_file(path)
    if not isinstance(record_format := identify(content), Format):
        raise InputError(
            f"That is one position, not a match. Try: boardbot backgammon --file {path}"
        )
    recording, review = read_upload(lambda *_: None, content, record_format)
    return Opened(recording, Review.load(review) if review else None)


async def reviewed(engine: Engine, file: Opened, game: str | None) -> tuple[Reply, Findings]:
    """Of a match, or of one `game` of checkers. Raises `InputError` if there is no such game."""
    games = list(file.games.values())
    if KINDS[file.recording.kind].is_reviewed_by_game:
        if len(games) > 1 and game is None:
            raise InputError(f"That file has {len(games):,} games. Choose one with --game.")
        chosen = place_in(game, len(games), "game")
        of_game = await review_game(engine.pool, 0, games[chosen - 1], print_progress)
        return game_review_reply(of_game), checkers.findings(of_game, chosen)
    if file.review:
        of_match = await with_match_chances(engine, 0, file.review, games)
    else:
        of_match = await review_match(engine, 0, games, print_progress)
    return review_reply(of_match), backgammon.findings(of_match)


def place_in(text: str | None, count: int, name: str) -> int:
    """A flag's number, by default 1. Raises `InputError` unless it runs from 1 to `count`."""
    place = number(text, f"The {name}")
    if place is not None and not 1 <= place <= count:
        raise InputError(f"There is no {name} {place}: they run from 1 to {count}.")
    return place or 1
