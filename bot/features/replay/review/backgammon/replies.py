"""A review, written up."""

from collections import defaultdict
from collections.abc import Sequence

from bot.core.markdown import escape
from bot.core.replies import File, Reply
from bot.features.replay.review.backgammon.mistakes import findings
from bot.features.replay.review.backgammon.result import Review
from games.backgammon.analysis import CLOSE
from games.backgammon.board import Side
from games.backgammon.match.review import BLUNDER, Verdict, pr
from games.counting import counted

_WORST = 3
_OUTDATED = "An earlier release made this review. It searched less, so each PR may be too low."


def review_reply(review: Review) -> Reply:
    """Each player's PR, luck and worst mistakes, and a chart of the chances."""
    found, lines = findings(review), []
    for seat, side in enumerate(Side):
        own = review.of(side)
        lines += [
            f"**{escape(review.players[seat])}** ({side}): **PR {written_pr(own)}**",
            _split(own),
            _counts(own),
            *(f"- {finding.entry}" for finding in found.of(seat)[:_WORST]),
        ]
    lines += filter(None, [review.remark, _OUTDATED * (review.source == "outdated")])
    lines.append(
        f"-# PR is 500 times the equity lost per decision, so lower is better. An error (?) costs "
        f"over {CLOSE}, a blunder (??) {BLUNDER} or more. Luck is the equity that the dice gave. "
        f"Analysis: {found.credit}."
    )
    return Reply("\n".join(lines), _charts(review))


def written_pr(verdicts: Sequence[Verdict]) -> str:
    """Such as `7.8`, or `none` without a decision."""
    rating = pr(verdicts)
    return "none" if rating is None else f"{rating:.1f}"


def _split(own: Sequence[Verdict]) -> str:
    plays, cubes = [v for v in own if not v.is_cube], [v for v in own if v.is_cube]
    parts = [f"Checker play {written_pr(plays)}", f"cube {written_pr(cubes)}"]
    if rolls := [verdict.luck for verdict in own if verdict.luck is not None]:
        parts.append(f"luck {sum(rolls):+z.2f}")
    return " · ".join(parts)


def _counts(own: Sequence[Verdict]) -> str:
    marks = [verdict.mark for verdict in own if verdict.loss is not None]
    errors, blunders = counted(marks.count("?"), "error"), counted(marks.count("??"), "blunder")
    return f"{blunders} and {errors} in {counted(len(marks), 'decision')}"


def _charts(review: Review) -> tuple[File, ...]:
    from renderers.chart import Moment, chances_chart  # text must not wait for Pillow

    of_match = review.has_match_chances
    games, chance = defaultdict[int, list[Moment]](list), 0.5
    for verdict in review.verdicts:
        known = verdict.match_chance if of_match else verdict.chance
        chance = chance if known is None else known
        games[verdict.game].append(Moment(chance, verdict.side if verdict.mark == "??" else None))
    if not games:
        return ()
    png = chances_chart(games, dict(zip(Side, review.players, strict=True)), of_match=of_match)
    alt = (
        f"Chart of {review.players[0]}'s chance to win {'the match' if of_match else 'each game'}, "
        f"move by move through {counted(len(games), 'game')}, with the blunders marked."
    )
    return (File("chances.png", png, alt),)
