"""The cube action, or the best play, over a grid of match scores."""

from collections import Counter
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from bot.core.markdown import code_block
from bot.core.replies import Reply
from bot.core.styles import View
from bot.features.analysis.backgammon.question import Question
from bot.features.analysis.backgammon.replies import CREDIT, compared_plays
from bot.features.backgammon.replies import caption
from bot.workers.engine import ANALYSE_PLAYS, CUBE_BY_SCORE, PLAYS_BY_SCORE, Engine
from games.backgammon.analysis import CLOSE, CubeAction, CubeAnalysis, is_error
from games.backgammon.cube_words import cube_action
from games.backgammon.engine.scores import MONEY, Away, grid_points
from games.backgammon.position import Position
from games.backgammon.rules import Play

_INITIALS = {
    CubeAction.NO_DOUBLE: "ND",
    CubeAction.TAKE: "DT",
    CubeAction.PASS: "DP",
    CubeAction.TOO_GOOD: "TG",
}


async def scores(engine: Engine, user_id: int, question: Question, _: View) -> Reply:
    """With the cube as it is. Raises `InputError` if that is too high, and as `Engine.run` does."""
    position = question.position
    if position.dice:
        analysis = await engine.run(ANALYSE_PLAYS(position, question.plays), user_id)
        by_score = await engine.run(PLAYS_BY_SCORE(position), user_id)
        cells, key = _plays(by_score, compared_plays(analysis))
        at_one = "1 point away is the Crawford game."
    else:
        cells, key = _cube(position, await engine.run(CUBE_BY_SCORE(position), user_id))
        at_one = "1 point away is after the Crawford game."
    notes = [f"Small letters are close: another choice is within {CLOSE}."]
    notes += [at_one] if position.cube == 1 else []
    lines = [code_block(_grid(position, cells)), *key, caption(position)]
    return Reply("\n".join([*lines, f"-# {' '.join(notes)} {CREDIT}"]))


def _plays(
    found: Mapping[Away, Mapping[Play, float]], compared: Sequence[Play]
) -> tuple[dict[Away, str], list[str]]:
    """The plays that Compare calls A and B keep their letters. The commonest other is C."""
    best = {away: next(iter(equities)) for away, equities in found.items()}
    by_count = (play for play, _ in Counter(best.values()).most_common())
    letters = dict(zip(dict.fromkeys([*compared, *by_count]), ascii_uppercase, strict=False))
    cells = {}
    for away, play in best.items():
        first, *others = found[away].values()
        cells[away] = _cased(letters[play], *(first - other for other in others))
    key = [
        f"**{letter}** `{play}`{'' if play in best.values() else ' is best at none of these'}"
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
    return cells, [" · ".join(f"**{_INITIALS[a]}** {cube_action(position, a)}" for a in shown)]


def _cased(letters: str, *margins: float) -> str:
    return letters if all(is_error(abs(margin)) for margin in margins) else letters.lower()


def _grid(position: Position, cells: Mapping[Away, str]) -> str:
    points = grid_points(position.cube)
    lines = [f"{position.turn:<9}{position.turn.other} needs", _line("needs", *map(str, points))]
    rows = (own for own in points if (own, points[0]) in cells)
    lines += [_line(f"{own:>3}", *(cells[own, other] for other in points)) for own in rows]
    if MONEY in cells:
        jacoby = " (Jacoby)" if position.jacoby and position.cube == 1 else ""
        lines.append(_line("Money", cells[MONEY]) + jacoby)
    return "\n".join(lines)


def _line(name: str, *cells: str) -> str:
    return f"{name:<6}" + "".join(f"{cell:>4}" for cell in cells)
