"""An analysis, written to fit a phone."""

from collections.abc import Sequence

from bot.core.markdown import code_block
from bot.core.replies import PHONE_COLUMNS, Button, Choice, Menu, Reply
from bot.features.analysis.controls import ShowPlay
from bot.features.backgammon.controls import ShowBoard
from bot.features.backgammon.packing import pack, pack_play
from bot.features.backgammon.replies import caption
from games.backgammon.analysis import DEPTH, ENGINE, Chances, CubeAction, CubeAnalysis, PlayAnalysis
from games.backgammon.board import Side
from games.backgammon.cube_words import cube_action, proper_cube_action
from games.backgammon.position import Position
from games.counting import counted

CREDIT = f"{ENGINE}, {DEPTH}"
SHOWN = 5


def plays_reply(position: Position, analysis: PlayAnalysis) -> Reply:
    """The best plays, what the one asked about costs, and a menu that shows each on the board."""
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
    menu = Menu("Show a play on the board", ShowPlay(pack(position)), choices)
    return Reply("\n".join([*lines, caption(position), f"-# {CREDIT}"]), rows=(menu,))


def ranking(plays: Sequence[tuple[str, float]]) -> str:
    """A line a play. Where a phone has no room for equity and loss, the loss is what stays."""
    best, width = plays[0][1], max(len(name) for name, _ in plays)
    roomy = width + len("1.   +0.000 -0.000") <= PHONE_COLUMNS
    lines = []
    for rank, (name, equity) in enumerate(plays, 1):
        figures = [f"{equity:+.3f}"] if rank == 1 or roomy else []
        if rank > 1:
            loss = f"-{best - equity:.3f}" if equity <= best else f"+{equity - best:.3f}"
            figures.append(loss if roomy else f"({loss})")
        name = name.ljust(min(width, PHONE_COLUMNS - len("1.   (-0.000)")))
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
    """The three equities and the verdict, or why there is no cube to turn."""
    if reason := position.why_no_double():
        table = f"Equity  {cube.no_double:+.3f}"
        verdict = f"The cube is not available to {position.turn}: {reason}."
    else:
        table = cube_table(position, cube)
        verdict = f"**{proper_cube_action(position, cube)}**"
    assert cube.chances
    lines = [code_block(table), verdict, _chances(position.turn, cube.chances), caption(position)]
    board = Button("Picture", ShowBoard("picture", pack(position)))
    return Reply("\n".join([*lines, f"-# {CREDIT}"]), rows=((board,),))


def cube_table(position: Position, cube: CubeAnalysis) -> str:
    """A line each for no double, take and pass, with its equity."""
    rows = {
        CubeAction.NO_DOUBLE: cube.no_double,
        CubeAction.TAKE: cube.take,
        CubeAction.PASS: cube.drop,
    }
    names = (cube_action(position, row, beaver=cube.beaver) for row in rows)
    return "\n".join(f"{name:<17}{e:+.3f}" for name, e in zip(names, rows.values(), strict=True))


def _chances(side: Side, chances: Chances) -> str:
    return (
        f"{side} wins {chances.win:.1%} (gammon {chances.gammon:.1%}), "
        f"{side.other} {1 - chances.win:.1%} (gammon {chances.lose_gammon:.1%})."
    )
