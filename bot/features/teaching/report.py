"""What came of a teacher's exercises: which were accepted, and why any was not."""

from collections.abc import Sequence

from bot.core.markdown import unescape
from bot.core.replies import MAX_MESSAGE, File, Reply
from bot.features.challenges.pages import paged
from classroom.brief import Brief
from classroom.exercises.exercise import Exercise, Program
from games.counting import counted
from games.errors import quote

FIXED_CASES = "no `random_case`, so it takes only Python"


def accepted_line(tried: Exercise | Brief) -> str:
    """With its number of tests, which tells the teacher that all of them were found."""
    if isinstance(tried, Exercise):
        return f"- **{tried.brief.name}**: {', '.join(_about(tried))}"
    fixed = f" with {FIXED_CASES}" if tried.has_only_fixed_cases else ""
    return f"- **{tried.name}**: one-file challenge{fixed}"


def _about(exercise: Exercise) -> list[str]:
    checks = exercise.checks
    if isinstance(checks, Program):
        total, hidden = counted(len(checks.pairs), "case"), sum(p.is_hidden for p in checks.pairs)
    else:
        total, hidden = counted(checks.visible + checks.hidden, "test"), checks.hidden
    parts = [total, f"{hidden} hidden"] if hidden else [total]
    helpers = (name for name in exercise.brief.files if name.endswith(".py"))
    parts += [f"hands out {quote(name, 60)}" for name in helpers]
    if exercise.solution is None:
        parts.append("not tried, since it has no solution")
    return parts


def refused_line(name: str, problem: str) -> str:
    """A traceback, which only a one-file challenge's problem has, follows on lines of its own."""
    return f"- **{name}**: {problem}"


def report(
    verb: str, accepted: Sequence[str], refused: Sequence[str], advice: str = ""
) -> list[str]:
    """Its lines. `verb` is `Added` or `Accepted`."""
    head = f"**{verb} {len(accepted)} of {counted(len(accepted) + len(refused), 'exercise')}.**"
    lines = [f"{head} {advice}" if accepted and advice else head, *accepted]
    return [*lines, f"**Not {verb.lower()}**", *refused] if refused else lines


def added_reply(accepted: Sequence[str], refused: Sequence[str]) -> Reply:
    """What needs mending stays in sight, however long the report."""
    advice = "Try one with `/challenge show`, and give it to students with `/class assign`."
    lines = report("Added", accepted, refused, advice)
    return long_reply(lines, "exercises.txt", first=[lines[0], *lines[1 + len(accepted) :]])


def long_reply(lines: Sequence[str], file_name: str, *, first: Sequence[str]) -> Reply:
    """Lines that fit no message go into a file, under as much of `first` as does fit."""
    if len(whole := "\n".join(lines)) <= MAX_MESSAGE:
        return Reply(whole, private=True)
    start, file = paged(first)[0], File(file_name, unescape(whole).encode())
    text = f"{start}\n-# The file lists them all."
    return Reply(text, (file,), private=True, fallback=Reply(start))
