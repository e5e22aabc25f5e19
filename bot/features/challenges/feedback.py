"""A challenge's statement and a grade, written for a student."""

from typing import Any

from bot.core.markdown import code_block, printable
from bot.core.replies import MAX_MESSAGE, File, Reply
from classroom.challenge import Brief
from classroom.diagnosis import first_difference
from classroom.results import Failure, Grade

_ROWS, _COLUMNS = 5, 48
_LONGEST_VALUE = 320


def statement_parts(brief: Brief) -> list[str]:
    """The statement, then the examples. Each fits a message, even where both do not."""
    examples = (
        f"{_cut(brief.call(case.arguments))}\ngives{_example(case.expected)}"
        for case in brief.examples
    )
    return [
        f"## {brief.name}\n{brief.statement}\n-# Time limit: {brief.seconds} s for all cases.",
        f"**Examples** (· is a space, ↵ a newline)\n{code_block(chr(10).join(examples))}\n"
        f"**Start from this**\n{code_block(brief.starter, 'python')}",
    ]


def feedback(brief: Brief, grade: Grade, note: str = "", *, scored: bool = False) -> Reply:
    """The verdict, then `note`, then the smallest failing case. `scored` hides its answer."""
    verdict = "Not yet" if grade.failure else "Passed"
    head = f"**{brief.name}: {verdict}.** {grade.passed} of {grade.total} cases passed."
    if grade.cost is not None:
        head += f" Total cost: **{grade.cost:,}** (lower is better)."
    head = f"{head} {note}".strip()
    if not (failure := grade.failure):
        drawn = f"\nYour layout for the largest case:\n{code_block(grade.drawing)}"
        return Reply(head + drawn if grade.drawing else head, private=True)
    short, whole = (
        "\n".join([head, *_details(brief, failure, scored, whole)]) for whole in (False, True)
    )
    if len(whole) <= MAX_MESSAGE:
        return Reply(whole, private=True)
    file = File("feedback.txt", whole.encode())
    return Reply(short, (file,), private=True, fallback=Reply(short))


def _details(brief: Brief, failure: Failure, scored: bool, whole: bool) -> list[str]:
    lines = [printable(failure.hint)] if failure.hint else []
    if case := failure.case:
        call = brief.call(case.arguments)
        lines += ["Smallest failing case:", code_block(call if whole else _cut(call))]
        if failure.answered:
            values = {} if scored else {"Expected": case.expected}
            values["Yours"] = failure.actual
            near = (0, 0)
            if isinstance(case.expected, str) and isinstance(failure.actual, str):
                near = first_difference(case.expected, failure.actual)
            for title, value in values.items():
                lines += _value(title, value, None if whole else near)
    if failure.trace:
        lines += ["Error:", code_block(printable(failure.trace))]
    if printed := printable(failure.printed).strip("\n"):
        lines += ["You printed:", code_block(printed if whole else _cut(printed))]
    return lines


def _value(title: str, value: Any, near: tuple[int, int] | None) -> list[str]:
    """All of a value, or only its part near a row and a column."""
    if not (isinstance(value, str) and value):
        return [f"{title}:", code_block(_cut(repr(value)) if near else repr(value))]
    rows = _visible(value)
    if near:
        top, left = max(near[0] - _ROWS // 2, 0), max(near[1] - _COLUMNS + 8, 0)
        rows = [row[left : left + _COLUMNS] for row in rows[top : top + _ROWS]]
        title += f", from row {top + 1}, column {left + 1}"
    return [f"{title} (· is a space, ↵ a newline):", code_block("\n".join(rows))]


def _visible(text: str) -> list[str]:
    return printable(text).replace(" ", "·").replace("\n", "↵\n").removesuffix("\n").split("\n")


def _example(value: Any) -> str:
    if isinstance(value, str) and "\n" in value:
        return "\n" + _cut("\n".join(_visible(value)), 800) + "\n"
    return f" {_cut(repr(value))}\n"


def _cut(text: str, limit: int = _LONGEST_VALUE) -> str:
    return text if len(text) <= limit else text[:limit] + "…"
