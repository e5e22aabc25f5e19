"""The 21 next rolls: the opponent's after a play, or the roller's own before the roll."""

from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import replace

from bot.core.markdown import code_block
from bot.core.replies import Choice, File, Menu, Reply, Row
from bot.core.styles import View
from bot.features.analysis.backgammon.question import Question, pack_plays
from bot.features.analysis.controls import OpenStudy
from bot.features.backgammon.packing import pack, pack_play
from bot.features.backgammon.replies import caption
from bot.workers.engine import ANALYSE_PLAYS, NEXT_ROLLS, Engine
from games.backgammon.analysis import ENGINE, PLIES
from games.backgammon.engine.rolls import NextRoll, average
from games.backgammon.position import Position, write_dice
from games.backgammon.rules import Play, apply_play
from games.errors import InputError

_NAMED = 2  # of the best rolls, and of the worst
_LINES = 7


async def rolls(engine: Engine, user_id: int, question: Question, view: View) -> Reply:
    """After the question's play, or else the best one.

    Raises `InputError` if that play ends the game, and whatever `Engine.run` does.
    """
    position, play = question.position, None
    menus: tuple[Row, ...] = ()
    if position.dice:
        analysis = await engine.run(ANALYSE_PLAYS(position, ()), user_id)
        plays = [rated.play for rated in analysis.ranked]
        play = (*question.plays, *plays)[0]
        menus = _menus(position, play, plays)
    rolling = apply_play(position, play) if play else replace(position, offer=None)
    if rolling.result:
        raise InputError(f"`{play}` ends the game, so no roll follows.")
    found = await engine.run(NEXT_ROLLS(rolling), user_id)
    reply = await to_thread(_reply, position, play, found, view)
    return replace(
        reply, rows=menus, fallback=reply.fallback and replace(reply.fallback, rows=menus)
    )


def _reply(position: Position, play: Play | None, found: Sequence[NextRoll], view: View) -> Reply:
    roller = position.turn.other if play else position.turn
    ranked, usual = sorted(found, key=lambda roll: -roll.equity), average(found)
    heading = f"**{roller}'s rolls**{f' after `{play}`' if play else ''}: {usual:+z.3f} on average."
    lines = [
        f"Best: {_with_plays(ranked[:_NAMED])}",
        f"Worst: {_with_plays(ranked[: -_NAMED - 1 : -1])}",
        caption(position),
        f"-# {roller}'s equity after each roll, without doubling first. {ENGINE}, {PLIES - 1}-ply",
    ]
    figures = [f"{write_dice(roll.dice)} {roll.equity:+z.2f}" for roll in ranked]
    table = "\n".join("  ".join(figures[line::_LINES]) for line in range(_LINES))
    as_text = Reply("\n".join([code_block(table), heading, *lines]))
    if view.style != "picture":
        return as_text
    from renderers.heat_map import heat_map  # text must not wait for Pillow

    title = f"{roller}'s equity after each roll"
    png = heat_map(title, {roll.dice: roll.equity for roll in found}, usual)
    picture = File("rolls.png", png, f"{title}, best first: {', '.join(figures)}")
    return Reply("\n".join([heading, *lines]), (picture,), fallback=as_text)


def _with_plays(found: Sequence[NextRoll]) -> str:
    return ", ".join(f"{write_dice(roll.dice)} `{roll.play}`" for roll in found)


def _menus(position: Position, shown: Play, plays: Sequence[Play]) -> tuple[Row, ...]:
    choices = tuple(
        Choice(str(play), pack_play(play))
        for play in plays
        if play != shown and not apply_play(position, play).result
    )
    control = OpenStudy("rolls", pack(position), pack_plays(shown))
    return (Menu("After another play", control, choices),) if choices else ()
