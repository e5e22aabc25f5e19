"""A review, written up."""

from bot.core.markdown import escape
from bot.core.replies import File, Reply
from bot.features.analysis.backgammon.replies import CREDIT
from bot.features.replay.review.backgammon.result import Review
from games.backgammon.board import Side
from games.backgammon.match.review import Verdict, losses
from games.counting import counted


def review_reply(review: Review) -> Reply:
    """Each player's error rate and worst mistakes, and a chart of the chances."""
    from renderers.chart import chances_chart  # text must not wait for Pillow

    lines = []
    for side, name in zip(Side, review.players, strict=True):
        lost = losses(review.verdicts, side)
        rate = f"{1000 * sum(lost) / len(lost):.1f}" if lost else "none"
        lines.append(
            f"**{escape(name)}** ({side}): error rate {rate} in {counted(len(lost), 'decision')}"
        )
        lines += [
            f"- {place(v)}: `{v.made}` costs {v.loss:.3f}. Best: `{v.best}`"
            for v in review.worst(side)
        ]
    if review.remark:
        lines.append(review.remark)
    lines.append(f"-# The error rate is equity lost per 1,000 decisions. Mistakes: {CREDIT}.")
    games = range(1, max((verdict.game for verdict in review.verdicts), default=0) + 1)
    chances = [
        [v.chance for v in review.verdicts if v.game == n and v.chance is not None] for n in games
    ]
    alt = f"Chart of White's chance to win, move by move, through {counted(len(games), 'game')}."
    return Reply("\n".join(lines), (File("chances.png", chances_chart(chances), alt),))


def place(verdict: Verdict) -> str:
    """Such as `Game 2, move 14`."""
    return f"Game {verdict.game}, move {verdict.move}"
