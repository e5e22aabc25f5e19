"""A tournament's table and progress, for the channel."""

from bot.core.markdown import escape
from bot.core.pace import progress_bar
from bot.core.replies import Button, File, Reply
from bot.features.arena.controls import MyProgram, Standings
from bot.features.arena.store import Arena
from classroom.arena.standings import Line, cross_table
from games.counting import counted, some
from renderers.cross_table import cross_table_picture

_TOP = 5


def bar(arena: Arena, played: int | None = None) -> str:
    """`played` is for a count that is newer than `arena`."""
    total = len(arena.players) * (len(arena.players) - 1)
    share = (len(arena.results) if played is None else played) / total
    return progress_bar(f"Playing {counted(total, 'game')}", min(share, 1))


def table_of(arena: Arena) -> list[Line]:
    """The best first."""
    return cross_table(list(arena.players), arena.results)


def standing_lines(arena: Arena, table: list[Line]) -> list[str]:
    """Numbered as in the picture."""
    lines = []
    for number, line in enumerate(table, 1):
        forfeits = arena.forfeits[line.player]
        note = f" (forfeited {forfeits})" if forfeits else ""
        lines.append(f"{number}\\. {escape(arena.players[line.player].name)}: {line.total:g}{note}")
    return lines


def table_reply(arena: Arena) -> Reply:
    """The winner, the first few and the cross-table."""
    table = table_of(arena)
    names = [arena.players[line.player].name for line in table]
    winners = [
        escape(n) for n, line in zip(names, table, strict=True) if line.total == table[0].total
    ]
    verb = "wins" if len(winners) == 1 else "share first place in"
    lines = [
        f"**{some(winners, ' and ')} {verb} the arena**",
        f"{counted(len(arena.results), 'game')}: 1 point for a win, 0.5 for a draw.",
        *standing_lines(arena, table)[:_TOP],
    ]
    if faulty := [escape(arena.players[n].name) for n, count in arena.forfeits.items() if count]:
        lines.append(f"⚠ Forfeited games: {some(faulty, ', ')}. **My program** tells you why.")
    buttons = (
        Button("Standings and games", Standings(arena.id, 0), "primary"),
        Button("My program", MyProgram(arena.id, 0)),
    )
    text = Reply("\n".join(lines), rows=(buttons,))
    picture = cross_table_picture(names, [line.against for line in table])
    alt = f"The cross-table of {counted(len(table), 'player')}. Standings gives the totals as text."
    return Reply(text.text, (File("arena.png", picture, alt),), text.rows, fallback=text)
