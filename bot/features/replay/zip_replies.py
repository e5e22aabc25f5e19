"""The messages and controls of a zip of matches."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from bot.core.controls import Control
from bot.core.markdown import escape, mention
from bot.core.pages import Page, page_of
from bot.core.replies import Button, Choice, Menu, Reply, Row, private_reply
from bot.core.tables import name_table, shortened
from bot.features.replay.profile import Side
from bot.features.replay.replies import Answer, cost_table, matches_counted, pr_line, written_pr
from bot.features.replay.zip_store import Contents, Entry, Zip
from bot.workers.batches import progress_bar
from games.backgammon.match.performance import Tallies
from games.backgammon.match.players import is_stand_in
from games.counts import counted, some

_PAGE, _FIRST_PLAYERS, _FAULTS = 8, 6, 4


class ShowZip(Control):
    """Refresh, which shows a zip's progress or its result in the pressed message."""

    NAME = "zip"
    key: str


class StopZip(Control):
    """Stop, for the sender of a zip that is under way."""

    NAME = "zip.stop"
    key: str


class ListZip(Control):
    """A page of one of a zip's lists. Page 0 is the first, in a message of its own."""

    NAME = "zip.list"
    key: str
    part: Literal["players", "matches", "files"]
    page: int


class PickZipMatch(Control):
    """The menu of a zip's matches. A value is a replay's key."""

    NAME = "zip.match"


class PickZipPlayer(Control):
    """The menu of a zip's players. A value is a `name_id`."""

    NAME = "zip.player"
    key: str


class ClaimZip(Control):
    """This is me, or This is not me, for all of one player's matches in a zip."""

    NAME = "zip.claim"
    key: str
    player: str
    answer: Answer


def headline(contents: Contents) -> str:
    """Say how far the reviews have got."""
    done, left = len(contents.reviewed), len(contents.waiting)
    if left:
        return f"I have reviewed {done} of {matches_counted(done + left)}."
    return f"I have reviewed {matches_counted(done)}."


def zip_reply(upload: Zip) -> Reply:
    """Show a zip's progress, and in the end its players' figures."""
    key, contents = upload.id, upload.contents
    lines, rows, buttons = [f"**{headline(contents)}**"], list[Row](), []
    if left := len(contents.waiting):
        lines += [
            progress_bar("Reviewing", 1 - left / (left + len(contents.reviewed))),
            "-# I go on by myself. If nothing changes here, press Refresh, or see `/games`.",
        ]
        buttons += [Button("Refresh", ShowZip(key), "primary"), Button("Stop", StopZip(key))]
    elif players := list(contents.players.items()):
        lines.append(_players_table(players[:_FIRST_PLAYERS]))
        rows.append(_players_menu(key, players[:_FIRST_PLAYERS]))
        if len(players) > _FIRST_PLAYERS:
            buttons.append(Button(f"All {len(players)} players", ListZip(key, "players", 0)))
    names = {player.name for _, figures in contents.reviewed for player in figures.players}
    if not left and (stand_ins := sorted(map(_short, filter(is_stand_in, names)))):
        lines.append(f"-# A name like {some(stand_ins)} can be another person in each match.")
    if contents.reviewed:
        buttons.append(Button("Matches", ListZip(key, "matches", 0)))
    if left_out := contents.left_out:
        paths = some([_file_name(entry) for entry in left_out], ", ")
        lines.append(f"⚠ I left out {counted(len(left_out), 'file')}: {paths}.")
        buttons.append(Button("Left out", ListZip(key, "files", 0)))
    return Reply("\n".join(lines), rows=(*rows, tuple(buttons)), replaces=True)


def done_reply(upload: Zip) -> Reply:
    """Tell a zip's sender that the wait is over."""
    text = f"{mention(upload.user_id)} Your zip is ready. {headline(upload.contents)}"
    return Reply(text, rows=((Button("Show", ShowZip(upload.id)),),), pings=(upload.user_id,))


def list_reply(at: ListZip, contents: Contents) -> Reply:
    """Show a page of a zip's players, its matches, or the files that were left out."""
    if at.part == "players":
        players = page_of(list(contents.players.items()), at.page - 1, _PAGE)
        lines = ["**The players**", _players_table(players.items)]
        return _page_reply(at, players, lines, _players_menu(at.key, players.items))
    if at.part == "files":
        files = page_of(contents.left_out, at.page - 1, _FAULTS)
        return _page_reply(at, files, ["**Left out**", *fault_lines(files.items)])
    page = page_of(contents.reviewed, at.page - 1, _PAGE)
    lines, choices = ["**The matches**, with each player's PR"], []
    for entry, figures in page.items:
        prs = [(shortened(p.name, 20), written_pr([p.tallies])) for p in figures.players]
        lines.append("- " + ", ".join(f"{escape(name)} **{pr}**" for name, pr in prs))
        label = ", ".join(f"{name} {pr}" for name, pr in prs)
        choices.append(Choice(label, entry.replay_id, shortened(entry.path, 90)))
    return _page_reply(at, page, lines, Menu("Show a review", PickZipMatch(), tuple(choices)))


def fault_lines(entries: Sequence[Entry]) -> list[str]:
    """Write a line for each of the first few files, with the reason why it was left out."""
    lines = [f"- {escape(shortened(each.path, 60))}: {each.fault}" for each in entries[:_FAULTS]]
    return [*lines, f"And {more} more."] if (more := len(entries) - len(lines)) else lines


def zip_player_reply(sides: Sequence[Side], lines: Sequence[str], *buttons: Button) -> Reply:
    """Show one player's figures over their matches in a zip. `lines` say if they are the reader."""
    tallies = _tallies(sides)
    title = f"**{escape(sides[0].name)}** in {matches_counted(len(sides))}"
    return private_reply("\n".join([title, pr_line(tallies), cost_table(tallies), *lines]), buttons)


def _page_reply(at: ListZip, page: Page[Any], lines: list[str], *menus: Menu) -> Reply:
    reply = page.reply(lambda index: replace(at, page=index + 1), *lines, menus=menus)
    return replace(reply, replaces=at.page > 0)


def _players_table(players: Sequence[tuple[str, Sequence[Side]]]) -> str:
    rows = [[str(len(sides)), written_pr(_tallies(sides)), sides[0].name] for _, sides in players]
    return name_table(["Matches", "PR", "Player"], rows)


def _players_menu(key: str, players: Sequence[tuple[str, Sequence[Side]]]) -> Menu:
    choices = (Choice(shortened(sides[0].name, 90), player) for player, sides in players)
    return Menu("A player's figures, and This is me", PickZipPlayer(key), tuple(choices))


def _tallies(sides: Sequence[Side]) -> list[Tallies]:
    return [side.figures.players[side.seat].tallies for side in sides]


def _file_name(entry: Entry) -> str:
    return _short(entry.path.rpartition("/")[2])


def _short(text: str) -> str:
    return escape(shortened(text, 30))
