"""What students and teachers read of a challenge: its statement, a grade and an upload's report."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from bot.core.markdown import code_block, printable, unescape
from bot.core.pages import PAGE_LENGTH, paged
from bot.core.replies import MAX_MESSAGE, PHONE_COLUMNS, File, Reply, private_reply
from classroom.brief import Brief, Example
from classroom.diagnosis import first_difference
from classroom.exercises.exercise import Exercise, Program
from classroom.exercises.markdown import parse, plain_text
from classroom.results import Failure, Grade
from games.counts import counted
from games.errors import quote

_WRAPPED = 60  # a line this long was broken by an editor, and not for its reader
_BREAKS = ("<br>", "<br/>", "<br />")
_MARKS = {"em": "*", "strong": "**", "s": "~~"}
_DISCORDS_MARKUP = re.compile(
    r"""
    (?P<address> https?:// [^\s`<|]+ )      # https://a.b/c_d, which a backslash would break
    | [\\*_~|`<\[] | : (?= \w+ : )           # 2 * 3, or :100:
    | ^ [#>-]
    """,
    re.VERBOSE,
)
_SHORT_STARTER = 600
KEY = "· is a space, ↵ a newline"
_ROWS, _COLUMNS = 5, 48
_LONGEST_VALUE = 320
FIXED_CASES = "no `random_case`, so it takes only Python"


def blocks_of(markdown: str) -> list[str]:
    """Split Markdown into Discord's paragraphs and code blocks, none longer than a page."""
    tokens = parse(printable(markdown.expandtabs(4)))
    for token in tokens:
        if token.type == "inline":  # the tree gets no children, as emphasis can nest without end
            token.meta = {"plain": plain_text(token)}
            token.content, token.children = _inline(token.children or ()), None
    blocks = _blocks(SyntaxTreeNode(tokens).children)
    cut = (part for block in blocks for part in _split(block, PAGE_LENGTH))
    return [part for part in cut if part.strip()]


def _blocks(nodes: Iterable[SyntaxTreeNode]) -> Iterator[str]:
    for node in nodes:
        match node.type:
            case "fence" | "code_block":
                is_python = node.info.strip().lower() in ("py", "python")
                yield from _code(node.content, "python" if is_python else "")
            case "inline" if node.content:
                yield node.content
            case "heading" if title := " ".join(node.children[0].content.split("\n")):
                level = int(node.tag[1])
                yield f"{'#' * level} {title}" if level <= 3 else f"**{title}**"
            case "blockquote":
                yield from _led_by("> ", "> ", _blocks(node.children))
            case "bullet_list" | "ordered_list":
                yield from _joined(_items(node))
            case "table":
                yield from _table(node)
            case "hr":
                yield "---"
            case _:
                yield from _blocks(node.children)


def _items(listed: SyntaxTreeNode) -> Iterator[str]:
    for number, item in enumerate(listed.children, int(listed.attrs.get("start", 1))):
        mark = f"{number}. " if listed.type == "ordered_list" else "- "
        yield from _led_by(mark, " " * len(mark), _joined(_blocks(item.children)))


def _led_by(first: str, others: str, blocks: Iterable[str]) -> Iterator[str]:
    """Mark each line of prose. Code stays at the margin, so that it can be copied."""
    for block in blocks:
        if _is_code(block):
            yield block
        else:
            yield first + block.replace("\n", f"\n{others}")
            first = others


def _joined(blocks: Iterable[str]) -> Iterator[str]:
    """Join neighbouring blocks of prose, with no empty line between them."""
    for is_code, run in groupby(blocks, _is_code):
        alike = list(run)
        yield from alike if is_code else ["\n".join(alike)]


def _is_code(block: str) -> bool:
    return block.startswith("```")


def _table(table: SyntaxTreeNode) -> Iterator[str]:
    """Write a table in columns if they fit a phone and hide no link, and else as a list."""
    lines = (node for node in table.walk() if node.type == "tr")
    rows = [[cell.children[0] for cell in line.children] for line in lines]
    texts = [[printable(cell.meta["plain"]) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    head, *body = (f"| {' | '.join(map(str.ljust, row, widths))} |" for row in texts)
    listed = "\n".join(f"- {' | '.join(cell.content for cell in row)}" for row in rows)
    if len(head) > PHONE_COLUMNS or "<http" in listed:
        yield listed
    else:
        rule = f"|{'|'.join('-' * (width + 2) for width in widths)}|"
        yield from _code("\n".join([head, rule, *body]))


def _inline(tokens: Sequence[Token]) -> str:
    parts: list[str] = []
    links: list[tuple[int, str]] = []  # where each open one starts in `parts`, and its target
    column = 0
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        column += len(token.content)
        if token.tag == "br" or (token.type == "html_inline" and token.content in _BREAKS):
            is_data = following and following.content[:1].isdigit()
            is_wrapped = token.type == "softbreak" and column >= _WRAPPED and not is_data
            parts.append(" " if is_wrapped else "\n")
            column = 0
        elif token.type == "link_open":
            links.append((len(parts), str(token.attrs["href"])))
        elif token.type == "link_close":
            start, target = links.pop()
            parts[start:] = [_link("".join(parts[start:]), target)]
        elif token.type == "image":
            source = "" if links else str(token.attrs["src"])
            parts.append(_link(_escaped(plain_text(token)) or "picture", source))
        elif token.type == "code_inline":
            code = token.content.replace("``", "`\u200b`\u200b")
            parts.append(f"`` {code} ``" if "`" in code else f"`{code}`")
        else:
            parts.append(_MARKS.get(token.tag) or _escaped(token.content))
    return "".join(parts).strip()


def _link(text: str, target: str) -> str:
    """Write a link with no preview.

    Of a link to a file beside the statement, only the text stays.
    """
    if not target.startswith(("http://", "https://")):
        return text
    return f"<{target}>" if "://" in text or not text else f"[{text}](<{target}>)"


def _escaped(text: str) -> str:
    return _DISCORDS_MARKUP.sub(lambda found: found["address"] or f"\\{found[0]}", printable(text))


def _code(text: str, language: str = "") -> Iterator[str]:
    room = PAGE_LENGTH // 2 if "``" in text else PAGE_LENGTH  # fencing doubles a run of backticks
    return (code_block(part, language) for part in _split(text.rstrip("\n"), room - 20))


def _split(text: str, size: int) -> Iterator[str]:
    """Cut text into parts, at the end of a line if possible, or else of a word."""
    while len(text) > size:
        end = next((at for gap in "\n " if (at := text.rfind(gap, 1, size)) > 0), size)
        yield text[:end]
        text = text[end:].removeprefix("\n")
    yield text


def statement_pages(brief: Brief) -> list[str]:
    """Write the pages with the statement, the examples and the starter code."""
    if brief.shape == "function":
        examples = "\n".join(map(_call, brief.examples))
        blocks = [brief.statement, f"**Examples** ({KEY})\n{code_block(examples)}"]
    else:
        blocks = [*blocks_of(brief.statement), *map(_run, brief.examples)]
    if len(brief.starter) > _SHORT_STARTER:
        blocks.append("**Start from** the attached `starter.py`.")
    elif brief.starter.strip():
        starter = printable(brief.starter.expandtabs(4))
        blocks.append(f"**Start from this**\n{code_block(starter, 'python')}")
    if brief.seconds:
        blocks.append(f"-# Time limit: {brief.seconds} s for all cases.")
    # Paragraphs need an empty line between them, and Discord spaces code blocks by itself.
    spaced = (block if "```" in block or block[0] == "#" else f"{block}\n" for block in blocks)
    return [page.strip() for page in paged(spaced)]


def statement_files(brief: Brief) -> tuple[File, ...]:
    """Make the files that come with the last page."""
    files = {"starter.py": brief.starter} if len(brief.starter) > _SHORT_STARTER else {}
    return tuple(File(name, text.encode()) for name, text in {**files, **brief.files}.items())


def _call(example: Example) -> str:
    answer = example.answer
    if isinstance(answer, str) and "\n" in answer:
        return f"{cut(example.given)}\ngives\n{cut(chr(10).join(visible(answer)), 800)}\n"
    return f"{cut(example.given)}\ngives {cut(repr(answer))}\n"


def _run(example: Example) -> str:
    output = code_block(printable(example.answer.expandtabs()))
    if not example.given.strip():
        return f"**It must print**\n{output}"
    return f"**With this input**\n{code_block(printable(example.given))}\nit must print\n{output}"


def feedback(brief: Brief, grade: Grade, note: str = "") -> Reply:
    """Write the verdict, then `note`, then the one failure that teaches most."""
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
    text = f"{start}\n-# The file lists them all."
    return Reply(text, (file,), private=True, fallback=Reply(start))
