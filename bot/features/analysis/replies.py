"""An analysis, written to fit a phone."""

from collections.abc import Sequence

from bot.core.markdown import code_block
from bot.core.replies import Button, Choice, Menu, Reply, action
from bot.features.backgammon.packing import pack, pack_play
from bot.features.backgammon.replies import caption
from games.backgammon.analysis import DEPTH, ENGINE, Chances, CubeAction, CubeAnalysis, PlayAnalysis
from games.backgammon.board import Side
from games.backgammon.position import Position
from games.counting import counted

CREDIT = f"{ENGINE}, {DEPTH}"
SHOWN = 5
_PHONE = 30


def plays_reply(position: Position, analysis: PlayAnalysis) -> Reply:
    shown, best = list(analysis.ranked[:SHOWN]), analysis.ranked[0]
    lines = [
        code_block(ranking([(str(rated.play), rated.equity) for rated in shown])),
        f"After `{best.play}`: {_chances(position.turn, best.chances)}",
    ]
    if analysis.legal == 1:
        lines.append("It is the only legal play.")
    elif asked := analysis.asked:
        lines.append(_verdict(analysis))
        if asked not in shown:
            shown.append(asked)
    choices = tuple(Choice(str(r.play), pack_play(r.play), f"{r.equity:+.3f}") for r in shown)
    menu = Menu("Show a play on the board", action("analyze.show", pack(position)), choices)
    return Reply("\n".join([*lines, caption(position), f"-# {CREDIT}"]), rows=(menu,))


def ranking(plays: Sequence[tuple[str, float]]) -> str:
    """A line a play. Where a phone has no room for equity and loss, the loss is what stays."""
    best, width = plays[0][1], max(len(name) for name, _ in plays)
    roomy = width + len("1.   +0.000 -0.000") <= _PHONE
    lines = []
    for rank, (name, equity) in enumerate(plays, 1):
        figures = [f"{equity:+.3f}"] if rank == 1 or roomy else []
        if rank > 1:
            loss = f"-{best - equity:.3f}" if equity <= best else f"+{equity - best:.3f}"
            figures.append(loss if roomy else f"({loss})")
        name = name.ljust(min(width, _PHONE - len("1.   (-0.000)")))
        lines.append(f"{rank}. {name}  {' '.join(figures)}")
    return "\n".join(lines)


def _verdict(analysis: PlayAnalysis) -> str:
    asked, best = analysis.asked, analysis.ranked[0]
    assert asked
    plays = counted(analysis.legal, "play")
    if asked.equity >= best.equity:
        return f"`{asked.play}` is the best of {plays}."
    costs = f"`{asked.play}` costs {best.equity - asked.equity:.3f}"
    if len(analysis.ranked) < analysis.legal:  # any play that was not searched may lie above it
        return f"{costs}."
    return f"{costs}, and ranks {analysis.ranked.index(asked) + 1} of {plays}."


def cube_reply(position: Position, cube: CubeAnalysis) -> Reply:
    if reason := position.why_no_double():
        table = f"Equity  {cube.no_double:+.3f}"
        verdict = f"The cube is not available to {position.turn}: {reason}."
    else:
        table, verdict = cube_table(position, cube), f"**{proper_action(position, cube)}**"
    assert cube.chances
    lines = [code_block(table), verdict, _chances(position.turn, cube.chances), caption(position)]
    board = Button("Picture", action("bg", "picture", pack(position)))
    return Reply("\n".join([*lines, f"-# {CREDIT}"]), rows=((board,),))


def cube_table(position: Position, cube: CubeAnalysis) -> str:
    rows = {
        CubeAction.NO_DOUBLE: cube.no_double,
        CubeAction.TAKE: cube.take,
        CubeAction.PASS: cube.drop,
    }
    names = (_with_beaver(action_name(position, row), cube) for row in rows)
    return "\n".join(f"{name:<17}{e:+.3f}" for name, e in zip(names, rows.values(), strict=True))


def proper_action(position: Position, cube: CubeAnalysis) -> str:
    name = action_name(position, cube.action)
    if cube.action is CubeAction.TOO_GOOD:
        name = f"Too good to {'redouble' if position.cube_owner else 'double'}, pass"
    elif cube.action is CubeAction.NO_DOUBLE:
        name += ", take"
    elif CubeAction.NO_DOUBLE in cube.right_actions:
        name = f"Optional {name.lower()}"
    return _with_beaver(name, cube)


def action_name(position: Position, choice: CubeAction) -> str:
    redouble = choice.replace("double", "redouble").replace("Double", "Redouble")
    return redouble if position.cube_owner else choice.value


def _with_beaver(name: str, cube: CubeAnalysis) -> str:
    return name.replace("take", "beaver") if cube.beaver else name


def _chances(side: Side, chances: Chances) -> str:
    return (
        f"{side} wins {chances.win:.1%} (gammon {chances.gammon:.1%}), "
        f"{side.other} {1 - chances.win:.1%} (gammon {chances.lose_gammon:.1%})."
    )
