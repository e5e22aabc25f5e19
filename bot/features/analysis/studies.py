"""The studies behind a backgammon analysis: two plays, more plays, next rolls and other scores."""

from asyncio import to_thread
from collections import Counter
from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from string import ascii_uppercase

from bot.core.markdown import code_block
from bot.core.replies import Button, Choice, File, Menu, Reply, Row
from bot.core.styles import DEFAULT_VIEW, View
from bot.core.tables import table
from bot.features.analysis.backgammon import (
    OpenStudy,
    Question,
    StartRollout,
    Study,
    compared_plays,
    pack_plays,
    plays_menu,
    plays_reply,
    ranking,
    written_equity,
)
from bot.features.analysis.cube import cube_reply
from bot.features.analysis.going_on import go_on_button
from bot.features.boards.backgammon import board_reply, caption, played_reply
from bot.features.boards.packing import pack_backgammon, pack_play
from bot.workers.engine import (
    ANALYZE_CUBE,
    ANALYZE_FULLY,
    ANALYZE_PLAYS,
    AS_EQUITIES,
    COMPARE,
    CUBE_BY_SCORE,
    NEXT_ROLLS,
    PLAYS_BY_SCORE,
    Engine,
)
from games.backgammon.analysis import (
    CLOSE,
    PLIES,
    TIE,
    Chances,
    CubeAction,
    CubeAnalysis,
    MatchChances,
    Rated,
    check_analyzable,
    is_error,
)
from games.backgammon.cube_words import cube_action
from games.backgammon.engine.comparison import Comparison
from games.backgammon.engine.rolls import NextRoll, average
from games.backgammon.engine.scores import MONEY, Away, grid_points
from games.backgammon.files.saved import SavedPosition, read_export
from games.backgammon.pasted import contains_analysis
from games.backgammon.position import Position, ways_to_roll, write_dice
from games.backgammon.rules import Play, apply_play, legal_plays
from games.counts import counted
from games.errors import InputError

Answering = Callable[[Engine, int, Question, View], Coroutine[None, None, Reply]]
"""A function that takes the engine, the asker's ID, their question and their view."""
_TELLING = 0.03  # how much further than the plays themselves a roll must set them apart
_NAMED_ROLLS = 4
_LISTED = 8  # at two lines each, they fill a phone's screen
_NAMED = 2  # of the best rolls, and of the worst
_LINES = 11  # of rolls, in two columns
_INITIALS = {
    CubeAction.NO_DOUBLE: "ND",
    CubeAction.TAKE: "DT",
    CubeAction.PASS: "DP",
    CubeAction.TOO_GOOD: "TG",
}


async def analysis(
    engine: Engine,
    user_id: int,
    question: Question,
    view: View | None,
    given: SavedPosition | str | None = None,
) -> Reply:
    """Show the best plays, a comparison of two, or the cube action. No `view` means no board.

    If the file or the text that was `given` has an analysis too, the reply says what that prefers.
    Raises `InputError` for a position that the engine cannot rate, and whatever `Engine.run` does.
    """
    position, plays = question
    if len(plays) > 1:
        return await comparison(engine, user_id, question, view or DEFAULT_VIEW)
    check_analyzable(position)
    sent = await to_thread(_sent, position, given)
    if not position.dice:
        cube, theirs = await engine.run(ANALYZE_CUBE(position), user_id), sent.cube
        if isinstance(theirs, MatchChances):
            theirs = await engine.run(AS_EQUITIES(position, theirs), user_id)
        return await to_thread(cube_reply, position, cube, view, theirs, sent.cube_depth)
    if await to_thread(legal_plays, position) == [Play()]:
        return await to_thread(_blocked_reply, position, view)
    found = await engine.run(ANALYZE_PLAYS(position, plays), user_id)
    return await to_thread(plays_reply, position, found, view, sent.plays)


def _blocked_reply(position: Position, view: View | None) -> Reply:
    assert position.dice
    blocked = f"{position.turn} cannot move with {write_dice(position.dice)}"
    text = f"{blocked}, so there is nothing to choose.\n{caption(position)}"
    if view is None:
        return Reply(text)
    rows = ((go_on_button(position, Play()),),)
    return board_reply(position, text, view, numbers=position.turn, rows=rows)


def _sent(position: Position, given: SavedPosition | str | None) -> SavedPosition:
    """Return the analysis that was sent, if it is of this position. The options may change that."""
    if isinstance(given, str) and contains_analysis(given):
        with suppress(InputError):  # the position is good without it
            given = read_export(given)
    if isinstance(given, SavedPosition) and given.position == position:
        return given
    return SavedPosition(position)


async def comparison(engine: Engine, user_id: int, question: Question, view: View) -> Reply:
    """Compare the question's plays. The best plays fill in if it has fewer than two.

    Raises `InputError` if there are no two plays, and whatever `Engine.run` does.
    """
    position, plays = question
    if len(plays) < 2:
        analysis = await engine.run(ANALYZE_PLAYS(question.with_roll, plays), user_id)
        plays = tuple(dict.fromkeys(rated.play for rated in (*analysis.asked, *analysis.ranked)))
        if len(plays) < 2:
            raise InputError("That roll has only one legal play, so there is nothing to compare.")
    found = await engine.run(COMPARE(position, plays[0], plays[1]), user_id)
    return await to_thread(_comparison_reply, position, found, view)


def _comparison_reply(position: Position, found: Comparison, view: View) -> Reply:
    (better, worse), best = found.plays, found.analysis.ranked[0]
    lead = better.equity - worse.equity
    rival = f"**play B** `{worse.play}`"
    verdict = f"is better than {rival} by {lead:.3f}" if lead >= TIE else f"is as good as {rival}"
    lines = [
        f"**Play A** `{better.play}` {verdict}.",
        code_block(_table(position, found)),
        *_telling_rolls(position, found, lead),
    ]
    if best.equity - better.equity >= TIE:
        lines.append(f"`{best.play}` is best. A costs {best.equity - better.equity:.3f}.")
    lines.append(caption(position, with_pips=False))
    if any(map(_shots, found.replies)):
        lines.append(
            f"-# A roll counts as a hit only if that is {position.turn.other}'s best play."
        )
    menus = [
        _menu(position, found, label, kept) for label, kept in zip("AB", found.plays, strict=True)
    ]
    rollout = Button(
        "Rollout", StartRollout(pack_backgammon(position), pack_plays(better.play, worse.play))
    )
    buttons = (rollout, go_on_button(position, better.play))
    rows: tuple[Row, ...] = (*(menu for menu in menus if menu.choices), buttons)
    plays = [("A", better.play), ("B", worse.play)]
    return played_reply(position, plays, "\n".join(lines), view, rows)


def _table(position: Position, found: Comparison) -> str:
    (a, b), sources = found.plays, found.sources
    chances = {
        "Wins": (a.chances.win, b.chances.win, sources.wins),
        "Gammons\n  won": (a.chances.gammon, b.chances.gammon, sources.gammons_won),
        "  lost": (a.chances.lose_gammon, b.chances.lose_gammon, sources.gammons_lost),
    }
    rows = [
        (name, f"{x:z.1%}", f"{y:z.1%}", f"{gain:+z.3f}") for name, (x, y, gain) in chances.items()
    ]
    rows.append(("Cube", "", "", f"{sources.cube:+z.3f}"))
    rows.append(("Equity", f"{a.equity:+.3f}", f"{b.equity:+.3f}", f"{a.equity - b.equity:+.3f}"))
    shots = [_shots(replies) for replies in found.replies]
    if any(shots):
        rows.append((f"{position.turn.other} hits", f"{shots[0]}/36", f"{shots[1]}/36", ""))
    names, *columns = zip(*rows, strict=True)
    return table(
        "", names, dict(zip(("Play\nA", "Play\nB", "Equity\nA - B"), columns, strict=True))
    )


def _shots(replies: Sequence[NextRoll]) -> int:
    """Count the rolls with which the opponent chooses to hit, which may be fewer than could."""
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
        f"Play {label} gains most when {position.turn.other} rolls "
        f"{_any_of([write_dice(dice) for dice in rolls[:_NAMED_ROLLS]])}."
        for label, rolls in favouring.items()
        if rolls
    ]


def _any_of(names: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _menu(position: Position, found: Comparison, label: str, kept: Rated) -> Menu:
    choices = tuple(
        Choice(str(rated.play), pack_plays(kept.play, rated.play) or "", written_equity(rated))
        for rated in found.analysis.ranked
        if rated not in found.plays
    )
    control = OpenStudy("vs", pack_backgammon(position), pack_plays(kept.play))
    return Menu(f"Compare {label} with another play", control, choices)


async def more_plays(engine: Engine, user_id: int, question: Question, _: View) -> Reply:
    """List more plays, all at full depth. Raises `InputError` if there are no dice."""
    position, asked = question.with_roll, question.plays
    analysis = await engine.run(ANALYZE_FULLY(position, asked, _LISTED), user_id)
    best, ranked = analysis.ranked[0], analysis.ranked
    lines = [
        f"**{len(ranked)} of {counted(analysis.legal, 'legal play')}**",
        code_block(ranking(ranked)),
        f"**{position.turn}'s chances in percent**",
        code_block(_chances_table([rated.chances for rated in ranked])),
    ]
    first = (await engine.run(ANALYZE_PLAYS(position, asked), user_id)).ranked[0]
    if best.equity - first.equity >= TIE:
        lines.append(f"In this deeper search, `{best.play}` is better than `{first.play}`.")
    return Reply("\n".join([*lines, caption(position)]), rows=(plays_menu(position, ranked),))


def _chances_table(chances: Sequence[Chances]) -> str:
    lines = ["           Gammons Backgammons", "Play Wins  won lost   won lost"]
    for rank, c in enumerate(chances, 1):
        shares = (c.win, c.gammon, c.lose_gammon, c.backgammon, c.lose_backgammon)
        figures = (f"{100 * share:z.1f}".replace("100.0", "100") for share in shares)
        lines.append("{:<4}{:>5}{:>5}{:>5}{:>6}{:>5}".format(f"{rank}.", *figures))
    return "\n".join(lines)


async def rolls(engine: Engine, user_id: int, question: Question, view: View) -> Reply:
    """Rate the next rolls, after the question's play or else the best one.

    Raises `InputError` if that play ends the game, and whatever `Engine.run` does.
    """
    position, play = question.position, None
    menus: tuple[Row, ...] = ()
    if position.dice:
        analysis = await engine.run(ANALYZE_PLAYS(position, ()), user_id)
        plays = [rated.play for rated in analysis.ranked]
        play = (*question.plays, *plays)[0]
        menus = _menus(position, play, plays)
    rolling = apply_play(position, play) if play else replace(position, offer=None)
    if rolling.result:
        raise InputError(f"`{play}` ends the game, so no roll follows.")
    found = await engine.run(NEXT_ROLLS(rolling), user_id)
    reply = await to_thread(_rolls_reply, position, play, found, view)
    return replace(
        reply, rows=menus, fallback=reply.fallback and replace(reply.fallback, rows=menus)
    )


def _rolls_reply(
    position: Position, play: Play | None, found: Sequence[NextRoll], view: View
) -> Reply:
    roller = position.turn.other if play else position.turn
    ranked, usual = sorted(found, key=lambda roll: -roll.equity), average(found)
    after = f" after `{play}`" if play else ""
    heading = f"**{roller}'s rolls**{after}. {roller}'s average equity is {usual:+z.3f}."
    lines = [
        f"Best rolls: {_with_plays(ranked[:_NAMED])}",
        f"Worst rolls: {_with_plays(ranked[: -_NAMED - 1 : -1])}",
        caption(position),
        f"-# These are {PLIES - 1}-ply estimates."
        + f" They assume that {roller} does not double first." * (not position.is_cubeless),
    ]
    figures = [f"{write_dice(roll.dice)} {roll.equity:+z.2f}" for roll in ranked]
    cells = [f"{write_dice(roll.dice)}{roll.equity:+z9.2f}" for roll in ranked]
    rows = [["Roll Equity"] * 2, *(cells[line::_LINES] for line in range(_LINES))]
    as_text = Reply("\n".join([heading, code_block("\n".join(map("    ".join, rows))), *lines]))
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
    control = OpenStudy("rolls", pack_backgammon(position), pack_plays(shown))
    return (Menu("Show the rolls after another play", control, choices),) if choices else ()


async def scores(engine: Engine, user_id: int, question: Question, _: View) -> Reply:
    """Show the decision at other match scores. Raises `InputError` if the cube is too high."""
    position = question.position
    if position.dice:
        analysis = await engine.run(ANALYZE_PLAYS(position, question.plays), user_id)
        by_score = await engine.run(PLAYS_BY_SCORE(position), user_id)
        cells, key = _plays(by_score, compared_plays(analysis))
        what, at_one = "play", "it is the Crawford game"
    else:
        cells, key = _cube(position, await engine.run(CUBE_BY_SCORE(position), user_id))
        what, at_one = "cube action", "the Crawford game is over"
    notes = []
    if any(cell.islower() for cell in cells.values()):
        notes.append(f"-# Small letters mean that another choice is within {CLOSE}.")
    if position.cube == 1 and not position.is_cubeless:
        notes.append(f"-# Where a player needs 1 point, {at_one}.")
    title = f"**The best {what}, by the points that each player still needs**"
    lines = [title, code_block(_grid(position, cells)), *key]
    return Reply("\n".join([*lines, caption(position), *notes]))


def _plays(
    found: Mapping[Away, Mapping[Play, float]], compared: Sequence[Play]
) -> tuple[dict[Away, str], list[str]]:
    """Give each best play a letter. Compare's A and B keep theirs, and the commonest other is C."""
    best = {away: next(iter(equities)) for away, equities in found.items()}
    by_count = (play for play, _ in Counter(best.values()).most_common())
    letters = dict(zip(dict.fromkeys([*compared, *by_count]), ascii_uppercase, strict=False))
    cells = {}
    for away, play in best.items():
        first, *others = found[away].values()
        cells[away] = _cased(letters[play], *(first - other for other in others))
    key = [
        f"**{letter}** `{play}`{'' if play in best.values() else ' is never best in this table'}"
        for play, letter in letters.items()
    ]
    return cells, key


def _cube(
    position: Position, found: Mapping[Away, CubeAnalysis]
) -> tuple[dict[Away, str], list[str]]:
    cells = {
        away: _cased(_INITIALS[cube.action], cube.no_double - cube.doubled, cube.take - cube.drop)
        for away, cube in found.items()
    }
    shown = [action for action in CubeAction if any(c.action is action for c in found.values())]
    return cells, [f"**{_INITIALS[action]}** {cube_action(position, action)}" for action in shown]


def _cased(letters: str, *margins: float) -> str:
    return letters if all(is_error(abs(margin)) for margin in margins) else letters.lower()


def _grid(position: Position, cells: Mapping[Away, str]) -> str:
    points = grid_points(position.cube)
    lines = [
        f"{position.turn:<9}{position.turn.other} needs",
        _line("needs", *map(str, points)),
    ]
    rows = (own for own in points if (own, points[0]) in cells)
    lines += [_line(f"{own:>3}", *(cells[own, other] for other in points)) for own in rows]
    if MONEY in cells:
        jacoby = " (Jacoby)" if position.jacoby and position.cube == 1 else ""
        lines.append(_line("Money", cells[MONEY]) + jacoby)
    return "\n".join(lines)


def _line(name: str, *cells: str) -> str:
    return f"{name:<6}" + "".join(f"{cell:>4}" for cell in cells)


STUDIES: dict[Study, Answering] = {
    "more": more_plays,
    "vs": comparison,
    "rolls": rolls,
    "scores": scores,
}
