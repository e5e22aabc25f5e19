"""A teacher's Markdown as Discord can show it, in pages that each fit a message."""

import re
from collections.abc import Iterable, Iterator

from bot.core.markdown import code_block, printable

PAGE = 1750  # leaves room for a title and a deadline

_BLOCK = re.compile(
    r"""
    ^ (?P<indent> [ ]* ) (?P<fence> `{3,} | ~{3,} ) [ ]* (?P<kind> [^`\n]* ) \n     # ```python
    (?P<body> (?: .* \n )*? ) (?: [ ]* (?P=fence) [`~]* [ ]* $ | \Z )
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
_DEEP_HEADING = re.compile(r"^#{4,} +(.+)", re.MULTILINE)


def blocks_of(markdown: str) -> list[str]:
    """Its paragraphs and code blocks, none longer than a page."""
    text = printable(markdown.expandtabs(4))
    targets = {label.lower(): url for label, url in _TARGET.findall(text)}
    return list(_blocks(text + "\n", targets))


def paged(parts: Iterable[str], separator: str = "\n", size: int = PAGE) -> list[str]:
    """Join as many as fit. A heading goes with what follows it."""
    pages: list[list[str]] = [[]]
    for part in parts:
        page = pages[-1]
        if page and len(separator.join([*page, part])) > size:
            fits = len(page[-1] + separator + part) <= size
            is_heading = len(page) > 1 and re.fullmatch(r"#+ .*|\*\*.*", page[-1])
            pages.append([page.pop()] if is_heading and fits else [])
        pages[-1].append(part)
    return [separator.join(page) for page in pages]


def _blocks(text: str, targets: dict[str, str]) -> Iterator[str]:
    start = 0
    for block in _BLOCK.finditer(text):
        yield from _prose(text[start : block.start()], targets)
        start, kind = block.end(), (block["kind"] or "").strip()
        if kind.startswith("exercism/"):  # a note or a caution, which holds Markdown itself
            yield f"**{kind.partition('/')[2][:20].capitalize()}**"
            yield from _blocks(block["body"], targets)
        else:
            body = block["table"] or re.sub(f"(?m)^{block['indent']}", "", block["body"])
            language = "python" if kind.lower() in ("py", "python") else ""
            # Half a page, since fencing can double a run of backticks.
            size = PAGE // 2 - 20 if "``" in body else PAGE - 20
            yield from (code_block(part, language) for part in _cut(body.rstrip("\n"), size))
    yield from _prose(text[start:], targets)


def _prose(text: str, targets: dict[str, str]) -> Iterator[str]:
    def link(found: re.Match[str]) -> str:
        url = found["url"] or targets.get((found["label"] or found["text"] or "").lower())
        return f"[{found['text'] or 'picture'}](<{url}>)" if url else found[0]  # no preview

    text = _DEEP_HEADING.sub(r"**\1**", _LINK.sub(link, _TARGET.sub("", text)))
    for paragraph in filter(str.strip, re.split(r"\n\s*\n", text)):
        yield from _cut(paragraph.strip("\n"), PAGE)


def _cut(text: str, size: int) -> Iterator[str]:
    """At the end of a line if it can be, or else of a word."""
    while len(text) > size:
        end = next((at for gap in "\n " if (at := text.rfind(gap, 1, size)) > 0), size)
        yield text[:end]
        text = text[end:].removeprefix("\n")
    yield text
