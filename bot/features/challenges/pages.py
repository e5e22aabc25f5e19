"""A teacher's Markdown as Discord can show it, in pages that each fit a message."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from bot.core.markdown import code_block, printable
from bot.core.replies import PHONE_COLUMNS

PAGE = 1750  # leaves room for a title and a deadline

_BLOCK = re.compile(
    r"""
    ^ (?P<indent> [ ]* ) (?P<fence> `{3,} | ~{3,} ) [ ]* (?P<kind> [^`\n]* ) \n     # ```python
    (?P<body> (?: .* \n )*? ) (?: [ ]* (?P=fence) [`~]* [ ]* $ | \Z )
    | (?P<comment> ^ [ ]* <!-- (?s: .*? ) (?: --> | \Z ) )                         # <!-- answer -->
    | (?P<table> (?: ^ \| .* \n ){2,} )                                            # | a | b |
    """,
    re.VERBOSE | re.MULTILINE,
)
_TARGET = re.compile(r"^ *\[([^]\n]+)\]: *<?(https?://[^\s>]+).*\n?", re.MULTILINE)  # [wiki]: url
_LINK = re.compile(
    r"""
    (?P<code> `[^`\n]*` )                                       # in which nothing is a link
    | !? \[ (?P<text> [^][\n]* ) \]
      (?: \[ (?P<label> [^][\n]* ) \]                           # [the rules][wiki]
      | \( (?P<url> https?:// (?: [^\s()] | \( [^\s()]* \) )+ ) \) )   # [the rules](https://a.b)
    """,
    re.VERBOSE,
)
_UNSEEN = re.compile(r"(?P<code>`[^`\n]*`)|<!--(?s:.*?)(?:-->|\Z)|^ *<br ?/?> *$", re.MULTILINE)
_WRAPPED = re.compile(r"^(?![#\s])(.{60,}[\w,])\n(?=[^\W\d]|`\w)", re.MULTILINE)  # by an editor
_DEEP_HEADING = re.compile(r"^#{4,} +(.+)", re.MULTILINE)


def blocks_of(markdown: str) -> list[str]:
    """Its paragraphs and code blocks, none longer than a page."""
    text = printable(markdown.expandtabs(4))
    targets = {label.lower(): url for label, url in _TARGET.findall(text)}
    return list(_blocks(text + "\n", targets))


def paged(parts: Iterable[str], size: int = PAGE) -> list[str]:
    """Join as many as fit. A heading goes with what follows it."""
    pages: list[list[str]] = [[]]
    for part in parts:
        page = pages[-1]
        if page and len("\n".join([*page, part])) > size:
            fits = len(f"{page[-1]}\n{part}") <= size
            is_heading = len(page) > 1 and re.fullmatch(r"#+ .*|\*\*.*", page[-1])
            pages.append([page.pop()] if is_heading and fits else [])
        pages[-1].append(part)
    return ["\n".join(page) for page in pages]


def _blocks(text: str, targets: dict[str, str]) -> Iterator[str]:
    start = 0
    for block in _BLOCK.finditer(text):
        yield from _prose(text[start : block.start()], targets)
        start, kind = block.end(), (block["kind"] or "").strip()
        if block["comment"]:
            continue
        if kind.startswith("exercism/"):  # a note or a caution, which holds Markdown itself
            yield f"**{kind.partition('/')[2][:20].capitalize()}**"
            yield from _blocks(block["body"], targets)
        elif block["table"] and max(map(len, block["table"].split("\n"))) > PHONE_COLUMNS:
            yield from _prose(_as_list(block["table"]), targets)
        else:
            body = block["table"] or re.sub(f"(?m)^{block['indent']}", "", block["body"])
            yield from _code(body, "python" if kind.lower() in ("py", "python") else "")
    yield from _prose(text[start:], targets)


def _prose(text: str, targets: dict[str, str]) -> Iterator[str]:
    def link(found: re.Match[str]) -> str:
        url = found["url"] or targets.get((found["label"] or found["text"] or "").lower())
        return f"[{found['text'] or 'picture'}](<{url}>)" if url else found[0]  # no preview

    text = _LINK.sub(link, _TARGET.sub("", _WRAPPED.sub(r"\1 ", _UNSEEN.sub(r"\g<code>", text))))
    for paragraph in filter(str.strip, re.split(r"\n\s*\n", _DEEP_HEADING.sub(r"**\1**", text))):
        paragraph = paragraph.strip("\n")
        if re.search(r"(?m)^ {0,3}\S", paragraph):
            yield from _cut(paragraph, PAGE)
        else:  # all of it is indented
            yield from _code(textwrap.dedent(paragraph))


def _as_list(table: str) -> str:
    head, _, *rows = table.splitlines()  # the second only draws a line
    return "\n".join(
        f"- {' '.join(row.strip()[1:].removesuffix('|').split())}" for row in (head, *rows)
    )


def _code(text: str, language: str = "") -> Iterator[str]:
    size = PAGE // 2 - 20 if "``" in text else PAGE - 20  # fencing doubles a run of backticks
    return (code_block(part, language) for part in _cut(text.rstrip("\n"), size))


def _cut(text: str, size: int) -> Iterator[str]:
    """At the end of a line if it can be, or else of a word."""
    while len(text) > size:
        end = next((at for gap in "\n " if (at := text.rfind(gap, 1, size)) > 0), size)
        yield text[:end]
        text = text[end:].removeprefix("\n")
    yield text
