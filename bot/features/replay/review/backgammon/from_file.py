"""The review that an XG file carries."""

from bot.core.markdown import escape
from bot.features.replay.review.backgammon.replies import written_pr
from bot.features.replay.review.backgammon.result import Review
from games.backgammon.board import Side
from games.backgammon.files.reading import read_match
from games.backgammon.files.xg_archive import XG_MARK
from games.backgammon.files.xg_review import xg_verdicts


def files_review(content: bytes) -> Review | None:
    """`None` unless XG has rated the whole match. Raises `InputError` as `read_match` does."""
    if not content.startswith(XG_MARK):
        return None
    match = read_match(content)
    verdicts = xg_verdicts(content, match)
    numbers = [game.numbers for game in match.games]
    return Review(match.players, verdicts, numbers, source="xg") if verdicts else None


def announcement(review: Review) -> str:
    """A line for the summary of the replay."""
    players = zip(Side, review.players, strict=True)
    ratings = (f"{escape(name)} **PR {written_pr(review.of(side))}**" for side, name in players)
    return (
        f"By eXtreme Gammon's analysis in the file: {', '.join(ratings)}. **Review** has the rest."
    )
