"""The grader's verdicts in words: a student's feedback, and the output of Try it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.core.markdown import code_block, printable
from bot.core.replies import MAX_MESSAGE, File, Reply, private_reply
from bot.features.course.rules import points_text
from classroom.brief import Brief
from classroom.diagnosis import first_difference
from classroom.results import Failure, Grade, Verdict
from games.counts import counted
from games.errors import quote

KEY = "· shows a space, and ↵ shows a newline."
_ROWS, _COLUMNS = 5, 48
_LONGEST_VALUE = 320
_LISTED_TESTS, _LISTED_FAILURES = 10, 3  # a longer list would not fit a phone's screen
_LONGEST_EXPLANATION, _EXPLANATION_LINES = 500, 12
_LONGEST_OUTPUT, _OUTPUT_LINES = 800, 20


def feedback(brief: Brief, grade: Grade, note: str = "", *, is_partial: bool = False) -> Reply:
    """Write the verdict, `note`, the visible tests, and the one failure that teaches most.

    What does not fit is cut, and a file has all of it. `is_partial` is for a grade that lacks the
    hidden tests.
    """
    head = f"{_headline(brief, grade, is_partial)}\n{note}".strip()
    failure, listed = grade.failure, list(map(_verdict_line, grade.verdicts))
    short, details = (_details(failure, whole) if failure else [] for whole in (False, True))
    if grade.drawing and not failure:
        short = details = ["Your layout for the largest case:", code_block(grade.drawing)]
    whole = "\n".join([head, *listed, *details])
    is_brief = not failure or _start_of(failure.explanation) == failure.explanation
    if len(whole) <= MAX_MESSAGE and len(listed) <= _LISTED_TESTS and is_brief:
        return private_reply(whole)
    text = "\n".join([head, *_short_list(grade.verdicts), *short])
    if len(text) > MAX_MESSAGE:
        text = f"{head}\nThe details are in the file."
    file = File("feedback.txt", whole.encode())
    return Reply(text, (file,), private=True, fallback=Reply(text))


def _headline(brief: Brief, grade: Grade, is_partial: bool) -> str:
    noun = "test" if brief.shape == "tests" else "case"
    verdict = "Not passed yet" if grade.failure else "Submitted" if is_partial else "Passed"
    head = f"**{brief.name}: {verdict}.**"
    if is_partial and not grade.total:
        return f"{head} All its {noun}s are hidden."
    total = counted(grade.total, f"visible {noun}" if is_partial else noun)
    head += f" {grade.passed} of {total} passed"
    if grade.hidden_total:
        head += f", including {grade.hidden_passed} of the {grade.hidden_total} hidden ones"
    head += "."
    if grade.points and grade.points.most:
        head += f" That is **{points_text(grade.points)}**."
    if grade.cost is not None:
        head += f" Total cost: **{grade.cost:,}** (lower is better)."
    return head


def _verdict_line(verdict: Verdict) -> str:
    points = f" {verdict.points.earned:g}/{verdict.points.most:g}" if verdict.points else ""
    return f"{'✅' if verdict.has_passed else '❌'} {quote(verdict.name, 100)}{points}"


def _short_list(verdicts: Sequence[Verdict]) -> list[str]:
    if len(verdicts) <= _LISTED_TESTS:
        return list(map(_verdict_line, verdicts))
    failed = [verdict for verdict in verdicts if not verdict.has_passed]
    lines = map(_verdict_line, failed[:_LISTED_FAILURES])
    return [*lines, f"-# The file lists all {len(verdicts)} visible tests."]


def output_reply(name: str, printed: str, failure: Failure | None) -> Reply:
    """Show what a run of Try it printed, and how it broke off. Long output comes as a file too."""
    head = f"**{name}: Only a try.** It uses no attempt, and gives no mark."
    details = _details(replace(failure, printed=""), whole=False) if failure else []
    if not printed:
        silent = [] if failure else ["Nothing was printed. To run a function, type a call of it."]
        return private_reply("\n".join([head, *silent, *details]))
    start = "\n".join(printed[: _LONGEST_OUTPUT + 1].split("\n")[:_OUTPUT_LINES])
    shown = printable(start.expandtabs(4))[:_LONGEST_OUTPUT]
    is_cut = len(shown) == _LONGEST_OUTPUT or start.rstrip("\n") != printed.rstrip("\n")
    title = "The start of the output:" if is_cut else "Output:"
    reply = private_reply("\n".join([head, title, code_block(shown), *details]))
    file = File("output.txt", printed.encode(errors="replace"))
    return replace(reply, files=(file,), fallback=reply) if is_cut else reply


def failure_text(failure: Failure) -> str:
    """Write one failure by itself, with its long values cut."""
    return "\n".join(_details(failure, whole=False))


def _details(failure: Failure, whole: bool) -> list[str]:
    def section(title: str, text: str, shorten: Callable[[str], str] = cut) -> list[str]:
        shown = printable(text.expandtabs(4)).strip("\n")
        return [f"{title}:", code_block(shown if whole else shorten(shown))] if shown else []

    lines = [f"First failed test: {quote(failure.test, 100)}"] if failure.test else []
    lines += [printable(failure.hint)] if failure.hint else []
    lines += section("Your code was called like this", failure.call) + section(
        "Input", failure.typed
    )
    lines += section("pytest says", failure.explanation, _start_of)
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


def _start_of(explanation: str) -> str:
    start = "".join(explanation.splitlines(keepends=True)[:_EXPLANATION_LINES])
    return cut(explanation, min(len(start), _LONGEST_EXPLANATION))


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
