"""The review of a game, written up."""

from bot.core.markdown import escape
from bot.core.replies import File, Reply
from bot.features.replay.review.checkers.mistakes import sentence
from bot.features.replay.review.checkers.result import GameReview
from games.checkers.engine.review import Mistake
from games.counting import counted

_LISTED = 6  # for each side


def game_review_reply(review: GameReview) -> Reply:
    """Each player's mistakes. Where they are too many, the worst, and a file with them all."""
    lines, is_cut = [], False
    for side, name in review.players.items():
        own = [mistake for mistake in review.mistakes if mistake.side is side]
        missed = sum(mistake.is_missed_shot for mistake in own)
        counts = f"{counted(len(own) - missed, 'costly move')}, {counted(missed, 'missed shot')}"
        player = f"**{escape(name)}** ({side})" if name else f"**{side}**"
        lines.append(f"{player}: {counts if own else 'no costly move or missed shot found'}")
        lines += [f"- {_entry(review, mistake)}" for mistake in review.worst(side, _LISTED)]
        if len(own) > _LISTED:
            lines.append(f"- {len(own) - _LISTED} more are in the file.")
            is_cut = True
    if review.remark:
        lines.append(review.remark)
    lines.append(
        f"-# Depth about {review.depth}. It counts pieces only, so a sound sacrifice may be "
        "listed, and a slow loss may not."
    )
    text = "\n".join(lines)
    if not is_cut:
        return Reply(text)
    everything = "".join(f"{m.side}. {_entry(review, m)}\n" for m in review.mistakes)
    return Reply(text, (File("review.txt", everything.replace("`", "").encode()),))


def _entry(review: GameReview, mistake: Mistake) -> str:
    return f"Move {review.number_of(mistake)}: {sentence(mistake)}"
