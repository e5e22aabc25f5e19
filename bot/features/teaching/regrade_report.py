"""Tells a teacher, privately and once, what a regrade has changed."""

from bot.chat.request import Request
from bot.core.markdown import unescape
from bot.core.replies import MAX_MESSAGE, File, Reply, aside
from bot.features.challenges import marks, regrades
from bot.features.challenges.pages import paged
from bot.features.challenges.regrades import Regrade
from bot.features.teaching.course import load_course
from bot.features.teaching.regrading import marked
from bot.storage.database import Database
from games.counting import counted


async def tell_of_regrades(request: Request) -> None:
    """In a message of its own: those that have finished, and how far any others have come."""
    database = request.services.database
    if not (every := await regrades.load(database, guild_id=request.guild_id)):
        return
    lines = []
    for regrade in sorted(every, key=lambda regrade: regrade.is_finished):
        if regrade.is_finished:
            lines += await _changes(database, regrade)
        else:
            share = await regrades.share_done(database, regrade)
            lines.append(
                f"⚠ **{regrade.challenge}** is being regraded ({share:.0%}), so its marks may "
                "still change. `/class progress` will tell you what did."
            )
    reply = aside("\n".join(lines))
    if len(reply.text) > MAX_MESSAGE:
        start, file = paged(lines)[0], File("regraded.txt", unescape(reply.text).encode())
        text = f"{start}\n-# The file lists them all."
        reply = Reply(text, (file,), private=True, fallback=Reply(start))
    await request.conversation.show(reply)
    for regrade in every:
        if regrade.is_finished:
            await regrades.note_told(database, regrade.id)


async def _changes(database: Database, regrade: Regrade) -> list[str]:
    course = await load_course(database, regrade.guild_id, regrade.challenge)
    (entry,) = course.entries.values()
    results = regrade.results_before or {}
    before = {user: results[key] for key, user in (await marks.authors(database, results)).items()}
    after = {each.marked.user_id: each.marked.result for each in await marked(database, regrade)}
    lines = []
    for person in course.students:
        old, new = (each.get(person.user_id or 0) for each in (before, after))
        if old and new and old != new:
            own = person.adjustment(entry).mark
            note = "" if own is None else f" (your mark of {own:g} stands)"
            lines.append(f"- {course.name(person)}: {old} → {new}{note}")
    head = f"**{entry.name} is regraded.** {counted(len(lines), 'result')} changed."
    if regrade.passed_over:
        head += (
            f" I left {counted(regrade.passed_over, 'hand-in')} with the old grade: answers to "
            "cases that the challenge no longer has, or work on which the grader failed. "
            "`/class student` can set a mark."
        )
    return [head, *lines]
