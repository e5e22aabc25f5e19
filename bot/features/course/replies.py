"""The report on a teacher's upload, and on anything else that may be too long for a message."""

from collections.abc import Sequence

from bot.core.markdown import unescape
from bot.core.pages import paged
from bot.core.replies import MAX_MESSAGE, File, Reply, private_reply
from classroom.brief import Brief
from classroom.exercises.download import Coverage
from classroom.exercises.exercise import Exercise, Program
from games.counts import counted
from games.errors import quote

FIXED_CASES = "no `random_case`, so students must answer in Python"


def accepted_line(tried: Exercise | Brief) -> str:
    """Name an exercise with its number of tests, which shows the teacher that all were found."""
    if isinstance(tried, Exercise):
        return f"- **{tried.brief.name}**: {', '.join(_about(tried))}"
    fixed = f" with {FIXED_CASES}" if tried.has_only_fixed_cases else ""
    return f"- **{tried.name}**: a one-file challenge{fixed}"


def _about(exercise: Exercise) -> list[str]:
    checks = exercise.checks
    if isinstance(checks, Program):
        total, hidden = counted(len(checks.pairs), "case"), sum(p.is_hidden for p in checks.pairs)
    else:
        total, hidden = counted(checks.visible + checks.hidden, "test"), checks.hidden
    parts = [total, f"{hidden} of them hidden"] if hidden else [total]
    helpers = (name for name in exercise.brief.files if name.endswith(".py"))
    parts += [f"students get {quote(name, 60)}" for name in helpers]
    if exercise.solution is None:
        parts.append("not checked because it has no solution")
    return parts


def download_line(names: Sequence[str], coverage: Coverage) -> str:
    """Name the files that students can download, so that the teacher would notice a secret one."""
    listed = ", ".join(quote(name, 100) for name in sorted(names))
    line = f"Download, with the starter in place of your solution: {listed}."
    if coverage.lacks_tests:
        line += (
            f" ⚠ {'Some' if coverage.has_tests else 'All'} visible tests are left out of it, since "
            "they may show hidden cases or a reference solution."
        )
    return line


def refused_line(name: str, problem: str) -> str:
    """Name an exercise with its problem, which may go on with a traceback."""
    return f"- **{name}**: {problem}"


def report(
    verb: str, accepted: Sequence[str], refused: Sequence[str], advice: str = ""
) -> list[str]:
    """Write the lines about an upload. `verb` is `Added` or `Accepted`."""
    head = f"**{verb} {len(accepted)} of {counted(len(accepted) + len(refused), 'exercise')}.**"
    lines = [f"{head} {advice}" if accepted and advice else head, *accepted]
    return [*lines, f"**Not {verb.lower()}**", *refused] if refused else lines


def added_reply(accepted: Sequence[str], refused: Sequence[str]) -> Reply:
    """Report an upload. The refused exercises stay in the message, however long the report."""
    advice = "Try one with `/challenge show`, and give it to students with `/class assign`."
    lines = report("Added", accepted, refused, advice)
    return long_reply(lines, "exercises.txt", first=[lines[0], *lines[1 + len(accepted) :]])


def long_reply(lines: Sequence[str], file_name: str, *, first: Sequence[str]) -> Reply:
    """Put lines that fit no message into a file, under as much of `first` as fits."""
    if len(whole := "\n".join(lines)) <= MAX_MESSAGE:
        return private_reply(whole)
    start, file = paged(first)[0], File(file_name, unescape(whole).encode())
    text = f"{start}\n-# The full list is in the file."
    return Reply(text, (file,), private=True, fallback=Reply(start))
