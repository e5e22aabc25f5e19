"""Two plays in one picture, and where their difference comes from."""

from asyncio import to_thread
from collections.abc import Sequence

from bot.core.markdown import code_block
from bot.core.replies import Button, Choice, Menu, Reply, Row
from bot.core.styles import View
from bot.features.analysis.backgammon.question import Question, pack_plays
from bot.features.analysis.backgammon.replies import CREDIT, written_equity
from bot.features.analysis.controls import OpenStudy, StartRollout
from bot.features.backgammon.packing import pack
from bot.features.backgammon.played import played_reply
from bot.features.backgammon.replies import caption
from bot.workers.engine import ANALYSE_PLAYS, COMPARE, Engine
from games.backgammon.analysis import TIE, Rated
from games.backgammon.engine.comparing import Comparison
from games.backgammon.engine.rolls import NextRoll
from games.backgammon.position import Position, ways_to_roll, write_dice
from games.errors import InputError

_TELLING = 0.03  # how much further than the plays themselves a roll must set them apart
_NAMED_ROLLS = 4


async def comparison(engine: Engine, user_id: int, question: Question, view: View) -> Reply:
    """Of the question's plays, made up to two with the best ones.

    Raises `InputError` if there are no two plays, and whatever `Engine.run` does.
    """
    position, plays = question
    if len(plays) < 2:
        analysis = await engine.run(ANALYSE_PLAYS(question.with_roll, plays), user_id)
        plays = tuple(dict.fromkeys(rated.play for rated in (*analysis.asked, *analysis.ranked)))
        if len(plays) < 2:
            raise InputError("There is only one way to play that roll, so nothing to compare.")
    found = await engine.run(COMPARE(position, plays[0], plays[1]), user_id)
    return await to_thread(_reply, position, found, view)


def _reply(position: Position, found: Comparison, view: View) -> Reply:
    (better, worse), best = found.plays, found.analysis.ranked[0]
    lead = better.equity - worse.equity
    verdict = f"beats **B** `{worse.play}` by {lead:.3f}."
    lines = [
        f"**A** `{better.play}` {verdict if lead >= TIE else f'ties with **B** `{worse.play}`.'}",
        code_block(_table(position, found)),
        *_telling_rolls(position, found, lead),
    ]
    if best.equity - better.equity >= TIE:
        lines.append(f"`{best.play}` beats both, and A by {best.equity - better.equity:.3f}.")
    hits = " Hits count where hitting is the best reply." * any(map(_shots, found.replies))
    lines += [
        caption(position, with_pips=False),
        f"-# The last column is the equity that A gains.{hits} {CREDIT}",
    ]
    menus = [
        _menu(position, found, label, kept) for label, kept in zip("AB", found.plays, strict=True)
    ]
    rollout = Button("Rollout", StartRollout(pack(position), pack_plays(better.play, worse.play)))
    rows: tuple[Row, ...] = (*(menu for menu in menus if menu.choices), (rollout,))
    plays = [("A", better.play), ("B", worse.play)]
    return played_reply(position, plays, "\n".join(lines), view, rows)


def _table(position: Position, found: Comparison) -> str:
    (a, b), sources = found.plays, found.sources
    chances = {
        "Wins": (a.chances.win, b.chances.win, sources.wins),
        "Gammons": (a.chances.gammon, b.chances.gammon, sources.gammons_won),
        "Gammoned": (a.chances.lose_gammon, b.chances.lose_gammon, sources.gammons_lost),
    }
    rows = [("", "A", "B", "")]
    rows += [
        (name, f"{x:z.1%}", f"{y:z.1%}", f"{gain:+z.3f}") for name, (x, y, gain) in chances.items()
    ]
    rows.append(("Cube", "", "", f"{sources.cube:+z.3f}"))
    rows.append(("Equity", f"{a.equity:+.3f}", f"{b.equity:+.3f}", f"{a.equity - b.equity:+.3f}"))
    shots = [_shots(replies) for replies in found.replies]
    if any(shots):
        rows.append((f"{position.turn.other} hits", f"{shots[0]}/36", f"{shots[1]}/36", ""))
    lines = (f"{name}{x.rjust(16 - len(name))}{y:>7}{gain:>7}" for name, x, y, gain in rows)
    return "\n".join(line.rstrip() for line in lines)


def _shots(replies: Sequence[NextRoll]) -> int:
    """The rolls with which the opponent chooses to hit, which may be fewer than could."""
    hitting = (reply for reply in replies if any(step.hits for step in reply.play.steps))
    return sum(ways_to_roll(reply.dice) for reply in hitting)


def _telling_rolls(position: Position, found: Comparison, lead: float) -> list[str]:
    if not all(found.replies):
        return []
    gains = {a.dice: b.equity - a.equity for a, b in zip(*found.replies, strict=True)}
    ordered = sorted(gains, key=lambda dice: gains[dice])
    favouring = {
        "A": [dice for dice in reversed(ordered) if gains[dice] > lead + _TELLING],
        "B": [dice for dice in ordered if gains[dice] < -_TELLING],
    }
    return [
        f"{label} gains most when {position.turn.other} rolls "
        f"{', '.join(map(write_dice, rolls[:_NAMED_ROLLS]))}."
        for label, rolls in favouring.items()
        if rolls
    ]


def _menu(position: Position, found: Comparison, label: str, kept: Rated) -> Menu:
    choices = tuple(
        Choice(str(rated.play), pack_plays(kept.play, rated.play) or "", written_equity(rated))
        for rated in found.analysis.ranked
        if rated not in found.plays
    )
    control = OpenStudy("vs", pack(position), pack_plays(kept.play))
    return Menu(f"Compare {label} with another play", control, choices)
