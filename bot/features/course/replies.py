"""The grader's verdicts in words: a student's feedback, and the report on a teacher's upload."""

from collections.abc import Sequence
from typing import Any

from bot.core.markdown import code_block, printable, unescape
from bot.core.pages import paged
from bot.core.replies import MAX_MESSAGE, File, Reply, private_reply
from classroom.brief import Brief
from classroom.diagnosis import first_difference
from classroom.exercises.exercise import Exercise, Program
from classroom.results import Failure, Grade
from games.counts import counted
from games.errors import quote

KEY = "· shows a space, and ↵ shows a newline."
_ROWS, _COLUMNS = 5, 48
_LONGEST_VALUE = 320
FIXED_CASES = "no `random_case`, so students must answer in Python"


def feedback(brief: Brief, grade: Grade, note: str = "") -> Reply:
    """Write the verdict, then `note`, then the one failure that teaches most."""
    verdict = "Not passed yet" if grade.failure else "Passed"
    total = counted(grade.total, "test" if brief.shape == "tests" else "case")
    head = f"**{brief.name}: {verdict}.** {grade.passed} of {total} passed"
    if grade.hidden_total:
        head += f", including {grade.hidden_passed} of the {grade.hidden_total} hidden ones"
    head += "."
    if grade.cost is not None:
        head += f" Total cost: **{grade.cost:,}** (lower is better)."
    head = f"{head}\n{note}".strip()
    if not (failure := grade.failure):
        drawn = f"\nYour layout for the largest case:\n{code_block(grade.drawing)}"
        return private_reply(head + drawn if grade.drawing else head)
    short, whole = ("\n".join([head, *_details(failure, whole)]) for whole in (False, True))
    if len(whole) <= MAX_MESSAGE:
        return private_reply(whole)
    if len(short) > MAX_MESSAGE:
        short = f"{head}\nThe details are in the file."
    file = File("feedback.txt", whole.encode())
    return Reply(short, (file,), private=True, fallback=Reply(short))


def failure_text(failure: Failure) -> str:
    """Write one failure by itself, with its long values cut."""
    return "\n".join(_details(failure, whole=False))


def _details(failure: Failure, whole: bool) -> list[str]:
    def section(title: str, text: str) -> list[str]:
        shown = printable(text.expandtabs(4)).strip("\n")
        return [f"{title}:", code_block(shown if whole else cut(shown))] if shown else []

    lines = [f"First failed test: {quote(failure.test, 100)}"] if failure.test else []
    lines += [printable(failure.hint)] if failure.hint else []
    lines += section("Your code was called like this", failure.call) + section(
        "Input", failure.typed
    )
    lines += section("The test checks", failure.check)
    texts = [value for value in failure.values.values() if isinstance(value, str)]
    near = first_difference(*texts) if len(set(texts)) == 2 else (0, 0)
    for title, value in failure.values.items():
        lines += _value(title, value, None if whole else near)
    if failure.trace:
        lines += ["Error:", code_block(printable(failure.trace))]
    lines += section("You printed", failure.printed)
    if any(" " in text or "\n" in text for text in texts):
        lines.append(f"-# {KEY}")
    return lines


def _value(title: str, value: Any, near: tuple[int, int] | None) -> list[str]:
    """Write all of a value, or only its part near a row and a column."""
    if not (isinstance(value, str) and value):
        text = printable(repr(value))
        return [f"{title}:", code_block(cut(text) if near else text)]
    rows = visible(value)
    if near:
        top, left = max(near[0] - _ROWS // 2, 0), max(near[1] - _COLUMNS + 8, 0)
        part = [row[left : left + _COLUMNS] for row in rows[top : top + _ROWS]]
        if part != rows:
            title, rows = f"{title}, from row {top + 1}, column {left + 1}", part
    return [f"{title}:", code_block("\n".join(rows))]


def visible(text: str) -> list[str]:
    """Split text into rows, with the signs of `KEY`.

    Characters that look like those are escaped.
    """

    def shown(character: str) -> str:
        is_clear = character == "\n" or (character.isprintable() and character not in "·↵")
        return character if is_clear else ascii(character)[1:-1]

    text = "".join(map(shown, text)).replace(" ", "·").replace("\n", "↵\n")
    return text.removesuffix("\n").split("\n")


def cut(text: str, limit: int = _LONGEST_VALUE) -> str:
    """Shorten text, with a sign if there is more."""
    return text if len(text) <= limit else text[:limit] + "…"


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
