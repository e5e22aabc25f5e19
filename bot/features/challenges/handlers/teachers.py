"""What `/class` does. Discord decides who may call it.

Each handler raises `RefusalError` outside a server, and `InputError` for an unknown `name`.
"""

from asyncio import to_thread
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.core.replies import File, Reply, aside
from bot.features.challenges import catalogue, marks
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.deadline import read_deadline
from bot.features.challenges.export import code_zip, marks_csv
from bot.features.challenges.handlers.reading import post_statement
from bot.features.challenges.handlers.students import result
from bot.features.challenges.standings import Standing, commonest_failures, standings
from games.counting import counted


async def assign(request: Request, name: str, deadline: str | None) -> Reply:
    """Post a challenge. No `deadline` keeps the old one, and a wrong one raises `InputError`."""
    database, guild_id = request.services.database, server(request)
    entry = await catalogue.find(database, guild_id, name)
    due = entry.deadline  # posting a reminder must not wipe out the late marks
    if deadline and deadline.strip().lower() == "none":
        due = None
    elif deadline:
        due = await to_thread(read_deadline, deadline, request.services.now())
    await catalogue.assign(database, guild_id, entry.name, due)
    return await post_statement(
        request, replace(entry, is_assigned=True, deadline=due), private=False
    )


async def progress(request: Request, name: str | None) -> Reply:
    """Who has passed and who is stuck. With a `name`, a line for each student."""
    known, everyone = await _class(request, name)
    only = {"challenge": catalogue.pick(known, name).name} if name else {}
    failures = await commonest_failures(request.services.database, request.guild_id, **only)
    return await to_thread(_progress_reply, known, everyone, failures, name)


def _progress_reply(
    known: Mapping[str, Entry],
    everyone: Sequence[Standing],
    failures: Mapping[str, tuple[str, int]],
    name: str | None,
) -> Reply:
    lines = []
    for entry in known.values():
        if tried := [standing for standing in everyone if standing.latest.challenge == entry.name]:
            lines += _progress(entry, tried, failures.get(entry.name), in_detail=name is not None)
    if lines and not name:
        lines.append("-# Add `name` for a line on each student.")
    return aside("\n".join(lines) or _nothing_yet(known, name))


def _nothing_yet(known: Mapping[str, Entry], name: str | None) -> str:
    meant = [catalogue.pick(known, name)] if name else list(known.values())
    text = f"Nobody has handed {f'in **{meant[0].name}**' if name else 'anything in'} yet."
    needs_posting = not any(entry.is_assigned for entry in meant) and not meant[0].is_hidden
    return f"{text} Post a challenge with `/class assign`." if needs_posting else text


def _progress(
    entry: Entry, tried: Sequence[Standing], failure: tuple[str, int] | None, *, in_detail: bool
) -> list[str]:
    stuck = [standing for standing in tried if not standing.has_passed]
    stuck.sort(key=lambda standing: -standing.attempts)
    passed = [standing for standing in tried if standing.has_passed]
    head = f"**{entry.name}**: {len(passed)} of {len(tried)} passed, "
    head += f"{counted(sum(standing.attempts for standing in tried), 'attempt')}."
    if failure:
        label, students = failure
        head += f" Most common failure: {escape(label)} ({counted(students, 'student')})."
    if in_detail:
        return [head, *(_student(standing, entry) for standing in (*stuck, *passed))]
    groups = {"Not yet": stuck, "Passed": passed}
    return [head] + [
        f"- {title}: {', '.join(escape(standing.latest.user_name) for standing in group)}"
        for title, group in groups.items()
        if group
    ]


def _student(standing: Standing, entry: Entry) -> str:
    latest = standing.latest
    line = f"- {escape(latest.user_name)}: {result(standing, entry)}, "
    line += counted(standing.attempts, "attempt")
    return line + (
        f", {escape(latest.failure)}" if latest.failure and not standing.has_passed else ""
    )


async def export(request: Request, name: str | None) -> Reply:
    """The marks as a CSV file and the latest code as a zip, for one challenge or all."""
    known, everyone = await _class(request, name)
    if not everyone:
        return aside(_nothing_yet(known, name))
    code = await marks.code_of(request.services.database, (s.latest.id for s in everyone))
    files = (
        File("marks.csv", await to_thread(marks_csv, everyone, known)),
        File("code.zip", await to_thread(code_zip, everyone, code)),
    )
    students = counted(len({standing.latest.user_id for standing in everyone}), "student")
    return Reply(f"The marks and the latest code of {students}.", files, private=True)


async def remove(request: Request, name: str) -> Reply:
    """Hide a teacher's own challenge. Raises `RefusalError` for a built-in one."""
    database, guild_id = request.services.database, server(request)
    entry = await catalogue.find(database, guild_id, name)
    if not entry.is_own:
        raise RefusalError(
            f"**{entry.name}** is built in. Only your own challenges can be removed."
        )
    await catalogue.hide(database, guild_id, entry.name)
    return aside(
        f"**{entry.name}** is hidden. Its marks are kept, and `/class add` brings it back."
    )


async def _class(request: Request, name: str | None) -> tuple[dict[str, Entry], list[Standing]]:
    database, guild_id = request.services.database, server(request)
    known = await catalogue.entries(database, guild_id, hidden=True)
    only = {"challenge": catalogue.pick(known, name).name} if name else {}
    everyone = await standings(database, guild_id, **only)
    everyone.sort(key=lambda s: (s.latest.challenge, s.latest.user_name.casefold()))
    return known, everyone


def server(request: Request) -> int:
    """Its id. Raises `RefusalError` outside one."""
    if not request.guild_id:
        raise RefusalError("`/class` works only in a server.")
    return request.guild_id
