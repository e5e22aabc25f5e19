"""A challenge's statement: a teacher's Markdown as Discord can show it, in pages."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from bot.core.markdown import code_block, printable
from bot.core.pages import PAGE_LENGTH, paged
from bot.core.replies import PHONE_COLUMNS, File
from bot.features.course.feedback import KEY, cut, visible
from classroom import limits
from classroom.brief import Brief, Example
from classroom.exercises.markdown import parse, plain_text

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
        key = f"\n-# {KEY}" if {"·", "↵"} & set(examples) else ""
        blocks = [brief.statement, f"**Examples**\n{code_block(examples)}{key}"]
    else:
        blocks = [*blocks_of(brief.statement), *map(_run, brief.examples)]
    if len(brief.starter) > _SHORT_STARTER:
        blocks.append("**Start with** the attached file `starter.py`.")
    elif brief.starter.strip():
        starter = printable(brief.starter.expandtabs(4))
        blocks.append(f"**Start with this code**\n{code_block(starter, 'python')}")
    if brief.seconds > limits.SECONDS:  # the help gives the usual limit
        blocks.append(f"-# Time limit: {brief.seconds} seconds for all cases together.")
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
        return f"**Expected output**\n{output}"
    return (
        f"**Example input**\n{code_block(printable(example.given))}\n**Expected output**\n{output}"
    )
