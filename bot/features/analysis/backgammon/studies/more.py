"""More plays, each with its chances."""

from bot.core.markdown import code_block
from bot.core.replies import Reply
from bot.core.styles import View
from bot.features.analysis.backgammon.question import Question
from bot.features.analysis.backgammon.replies import CREDIT, plays_menu, with_figure
from bot.features.backgammon.replies import caption
from bot.workers.engine import ANALYSE_FULLY, ANALYSE_PLAYS, Engine
from games.backgammon.analysis import TIE, Chances
from games.counting import counted

_LISTED = 8  # at two lines each, they fill a phone's screen


async def more_plays(engine: Engine, user_id: int, question: Question, _: View) -> Reply:
    """All at the full depth. Raises `InputError` with no dice, and as `Engine.run` does."""
    position, asked = question.with_roll, question.plays
    analysis = await engine.run(ANALYSE_FULLY(position, asked, _LISTED), user_id)
    best = analysis.ranked[0].equity
    lines = [f"{position.turn:>5}{'g':>5}{'bg':>5}{position.turn.other:>6}{'g':>4}{'bg':>5}"]
    for rank, rated in enumerate(analysis.ranked, 1):
        figure = f"{best:+.3f}" if rank == 1 else f"(-{best - rated.equity:.3f})"
        lines.append(with_figure(f"{rank}. {rated.play}", figure))
        lines.append(_percentages(rated.chances) + _percentages(rated.chances.turned()))
    small_print = (
        f"-# {len(analysis.ranked)} of {counted(analysis.legal, 'play')}. Chances in percent: "
        f"wins, of which gammons, of which backgammons. {CREDIT}"
    )
    first = (await engine.run(ANALYSE_PLAYS(position, asked), user_id)).ranked[0]
    upset = f"Searched as deeply, `{analysis.ranked[0].play}` overtakes `{first.play}`."
    upsets = [upset] if best - first.equity >= TIE else []
    text = "\n".join([code_block("\n".join(lines)), *upsets, caption(position), small_print])
    return Reply(text, rows=(plays_menu(position, analysis.ranked),))


def _percentages(chances: Chances) -> str:
    figures = (f"{100 * each:z.1f}" for each in (chances.win, chances.gammon, chances.backgammon))
    return "".join(figure.replace("100.0", "100").rjust(5) for figure in figures)
