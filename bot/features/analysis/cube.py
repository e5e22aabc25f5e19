"""A cube decision's analysis, written to fit a phone."""

from bot.core.markdown import code_block
from bot.core.replies import Button, Reply
from bot.core.styles import View
from bot.core.tables import table
from bot.features.analysis.backgammon import OpenStudy, StartRollout, as_sent
from bot.features.analysis.going_on import go_on_button
from bot.features.analysis.race import Rows, race_rows, race_verdicts
from bot.features.boards.backgammon import board_reply, caption
from bot.features.boards.packing import pack_backgammon
from games.backgammon.analysis import AtScore, Chances, CubeAction, CubeAnalysis
from games.backgammon.board import OFF, Side
from games.backgammon.cube_words import cube_action, errors_in_words, proper_cube_action
from games.backgammon.position import Position

_PRINTS_AS_ZERO = 0.0005


def cube_reply(
    position: Position,
    cube: CubeAnalysis,
    view: View | None,
    sent: CubeAnalysis | None = None,
    sent_depth: str = "",
) -> Reply:
    """Show the board, the verdict or why the cube is not available, and the figures behind it.

    `cube` is from `analyze_cube`, and `sent` is the analysis that came with the position.
    """
    assert cube.at_score
    packed = pack_backgammon(position)
    buttons = [Button("Rolls", OpenStudy("rolls", packed))]
    if position.cube_owner is not position.turn.other and not position.is_cubeless:
        buttons.append(Button("Scores", OpenStudy("scores", packed)))
    tables = [_figures(position, cube)]
    if reason := position.why_no_double():
        lines = [
            f"{position.turn} cannot double: {reason}.",
            f"{position.turn}'s equity is {cube.no_double:+.3f}, "
            f"or {cube.at_score.cubeless:+z.3f} cubeless.",
        ]
    else:
        lines = [f"**{proper_cube_action(position, cube)}**", errors_in_words(position, cube)]
        tables.insert(0, cube_table(position, cube, cube.at_score.cubeless))
        if sent:
            theirs = f"says **{proper_cube_action(position, sent)}**"
            agrees = cube.action in sent.right_actions
            lines.append(as_sent(sent_depth, "agrees" if agrees else theirs))
        buttons.append(Button("Rollout", StartRollout(packed)))
    lines += [code_block("\n".join(tables)), *race_verdicts(position, cube)]
    text = "\n".join([*lines, caption(position)])
    if view is None:
        return Reply(text)
    buttons.append(go_on_button(position))
    short = "\n".join([*lines, caption(position, with_pips=False)])  # the picture has the pips
    return board_reply(
        position, text, view, picture_caption=short, numbers=position.turn, rows=(tuple(buttons),)
    )


def cube_table(position: Position, cube: CubeAnalysis, cubeless: float | None = None) -> str:
    """List the equities of no double, take and pass, and the `cubeless` one if it is given."""
    rows = {
        CubeAction.NO_DOUBLE: cube.no_double,
        CubeAction.TAKE: cube.take,
        CubeAction.PASS: cube.drop,
    }
    names = [cube_action(position, row, beaver=cube.beaver) for row in rows]
    figures = [f"{equity:+.3f}" for equity in rows.values()]
    if cubeless is not None:
        names.append("Cubeless")
        figures.append(f"{cubeless:+z.3f}")
    return table("Cube action", names, {f"{position.turn}'s equity": figures})


def _figures(position: Position, cube: CubeAnalysis) -> str:
    assert cube.chances
    assert cube.at_score
    rows = (
        _chance_rows(position, cube.chances, cube.at_score)
        | race_rows(position, cube)
        | _take_point_rows(position, cube.chances, cube.at_score)
    )
    own, other = zip(*rows.values(), strict=True)
    return table("", list(rows), {position.turn: own, position.turn.other: other})


def _chance_rows(position: Position, chances: Chances, at_score: AtScore) -> Rows:
    """Give each side's wins, and its gammons and their value as far as those matter."""
    rows = {"Wins": (_percent(chances.win), _percent(1 - chances.win))}
    values = at_score.gammon_values
    if _has_gammons(chances):
        rows["Gammons"] = _percent(chances.gammon), _percent(chances.lose_gammon)
    else:  # which leaves room for the counts of a race
        are_saved = all(position.board.checkers(side)[OFF] for side in Side)
        values = () if are_saved else values[-1:]
    by_cube = {each.cube: (f"{each.roller:z.2f}", f"{each.opponent:z.2f}") for each in values}
    if len(values) > len(alike := set(by_cube.values())):
        return rows | {"Gammon value": alike.pop()}
    return rows | {f"{cube}-cube gammon value": both for cube, both in by_cube.items()}


def _take_point_rows(position: Position, chances: Chances, at_score: AtScore) -> Rows:
    if not at_score.take_points:
        return {}
    gammonless, with_gammons = ((_percent(p.dead), _percent(p.live)) for p in at_score.take_points)
    rows = {f"{position.turn.other}'s take point": ("Dead", "Live"), " without gammons": gammonless}
    return rows | {" with gammons": with_gammons} if _has_gammons(chances) else rows


def _has_gammons(chances: Chances) -> bool:
    return max(chances.gammon, chances.lose_gammon) >= _PRINTS_AS_ZERO


def _percent(share: float) -> str:
    return f"{share:z.1%}".replace("100.0", "100")
