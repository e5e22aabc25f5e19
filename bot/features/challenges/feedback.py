"""A grade, written for a student."""

from typing import Any

from bot.core.markdown import code_block, printable
from bot.core.replies import MAX_MESSAGE, File, Reply
from classroom.brief import Brief
from classroom.diagnosis import first_difference
from classroom.results import Failure, Grade
from games.counting import counted
from games.errors import quote

KEY = "· is a space, ↵ a newline"
_ROWS, _COLUMNS = 5, 48
_LONGEST_VALUE = 320


def feedback(brief: Brief, grade: Grade, note: str = "") -> Reply:
    """The verdict, then `note`, then the one failure that teaches most."""
    verdict = "Not yet" if grade.failure else "Passed"
    total = counted(grade.total, "test" if brief.shape == "tests" else "case")
    head = f"**{brief.name}: {verdict}.** {grade.passed} of {total} passed"
    if grade.hidden_total:
        head += f", with {grade.hidden_passed} of {grade.hidden_total} hidden ones"
    head += "."
    if grade.cost is not None:
        head += f" Total cost: **{grade.cost:,}** (lower is better)."
    head = f"{head} {note}".strip()
    if not (failure := grade.failure):
        drawn = f"\nYour layout for the largest case:\n{code_block(grade.drawing)}"
        return Reply(head + drawn if grade.drawing else head, private=True)
    short, whole = ("\n".join([head, *_details(failure, whole)]) for whole in (False, True))
    if len(whole) <= MAX_MESSAGE:
        return Reply(whole, private=True)
    if len(short) > MAX_MESSAGE:
        short = f"{head}\nThe details are in the file."
    file = File("feedback.txt", whole.encode())
    return Reply(short, (file,), private=True, fallback=Reply(short))


def failure_text(failure: Failure) -> str:
    """One failure by itself, with its long values cut."""
    return "\n".join(_details(failure, whole=False))


def _details(failure: Failure, whole: bool) -> list[str]:
    def section(title: str, text: str) -> list[str]:
        shown = printable(text.expandtabs(4)).strip("\n")
        return [f"{title}:", code_block(shown if whole else cut(shown))] if shown else []

    lines = [f"First to fail: {quote(failure.test, 100)}"] if failure.test else []
    lines += [printable(failure.hint)] if failure.hint else []
    lines += section("Call", failure.call) + section("Input", failure.typed)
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
    """All of a value, or only its part near a row and a column."""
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
    """Its rows, as `KEY` says. What only looks like a space or like those signs is spelled out."""

    def shown(character: str) -> str:
        is_clear = character == "\n" or (character.isprintable() and character not in "·↵")
        return character if is_clear else ascii(character)[1:-1]

    text = "".join(map(shown, text)).replace(" ", "·").replace("\n", "↵\n")
    return text.removesuffix("\n").split("\n")


def cut(text: str, limit: int = _LONGEST_VALUE) -> str:
    """Its start, with a sign if there is more."""
    return text if len(text) <= limit else text[:limit] + "…"
