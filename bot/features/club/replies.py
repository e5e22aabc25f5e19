"""What the organiser sees of the club and its queue."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.markdown import code_block, escape, moment
from bot.core.notes import with_note
from bot.core.replies import Button, Choice, Menu, Reply, Row
from bot.core.styles import View
from bot.features.club import controls
from bot.features.club.clubs import Club
from bot.features.club.queue import Queued
from bot.features.quiz.boards import board_of
from games.counting import counted

PAGE = 10


def announcement(club: Club, now: int) -> Reply:
    """For the club's channel. That Discord takes it shows that the positions will arrive too."""
    first = f"The next comes {moment(club.due_at)}." if club.due_at > now else "Today's is coming."
    return Reply(
        f"**A daily position** will be posted here at {escape(str(club.schedule))}. {first}\n"
        "Vote with its buttons. The answer comes a day later, and `/standings` has the points."
    )


def queue_reply(
    club: Club | None, queued: Sequence[Queued], page: int, news: Sequence[str] = ()
) -> Reply:
    """One page, or the last if there is no such page. `news` says what has just happened."""
    page = min(page, max(0, len(queued) - 1) // PAGE)
    shown = list(enumerate(queued, 1))[page * PAGE : (page + 1) * PAGE]
    titles = {entry.key: f"{place}. {_title(entry)}" for place, entry in shown}
    lines = [*news, f"**The queue** has {counted(len(queued), 'position')}."]
    lines += [*map(escape, titles.values()), _status(club)]
    buttons = [Button("Paste positions", controls.OpenQueueForm(), "primary")]
    rows: list[Row] = []
    if queued:
        buttons.append(Button("Remove all", controls.AskToClear()))
        choices = tuple(Choice(title, key) for key, title in titles.items())
        rows.append(Menu("Look at one, or remove it", controls.OpenEntry(), choices))
    if len(queued) > PAGE:
        is_last = (page + 1) * PAGE >= len(queued)
        earlier = Button("Earlier", controls.ShowQueue(page - 1), disabled=page == 0)
        rows.append((earlier, Button("Later", controls.ShowQueue(page + 1), disabled=is_last)))
    return Reply("\n".join(lines), rows=(*rows, tuple(buttons)), private=True, replaces=True)


def _title(entry: Queued) -> str:
    return board_of(entry.question, View("classic")).title


def _status(club: Club | None) -> str:
    if club is None:
        return "Nothing is posted until you run `/club daily` in a channel."
    where = f"<#{club.channel_id}>"
    if club.trouble:
        return f"**I could not post in {where}.** {club.trouble} I keep trying."
    return (
        f"-# I post in {where} at {escape(str(club.schedule))}. When the queue is empty, I find a "
        f"position myself ({club.kind.title})."
    )


def entry_reply(entry: Queued, place: int, view: View) -> Reply:
    """The board and the answer, as the reveal will have them."""
    question = entry.question
    board = board_of(question, view)
    lines = [
        f"**Number {place}.** {board.asks}",
        f"The answer: `{question.answer}`",
        code_block(question.equities),
        f"-# {escape(question.source)}",
    ]
    back = Button("Back", controls.ShowQueue((place - 1) // PAGE), "primary")
    rows = ((back, Button("Remove", controls.RemoveEntry(entry.key), "danger")),)
    reply = with_note(board.draw_answer("\n".join(lines), rows), question.note, "note.txt")
    return replace(reply, private=True, replaces=True)
