"""Parses a statement as GitHub does, without the comments in which teachers keep answers."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

_GITHUBS = ["table", "strikethrough"]
_PARSER = MarkdownIt().enable(_GITHUBS)
_WITHIN_HTML = MarkdownIt().enable(_GITHUBS).disable(["html_block", "code"])
# An HTML block is no Markdown, so the parser hands it over whole.
_COMMENT = re.compile(r"<!-- .*? (?: --> | \Z )", re.VERBOSE | re.DOTALL)  # <!-- 42 -->
_LINK_AS_COMMENT = re.compile(  # [//]: # (42)
    r"^ \ * \[ [^]\n]* \]: \ * (?: \# | <> ) (?: \  .* )? $", re.VERBOSE | re.MULTILINE
)
_CODE_TAG = re.compile(r"</? (?: pre | code ) \b [^<>]* >", re.VERBOSE)  # <pre class="a">


def parse(statement: str) -> list[Token]:
    """Parse a statement into markdown-it's flat list of tokens, with no HTML and no comments."""
    links: dict[str, Any] = {}
    tokens = list(_opened(_PARSER.parse(statement, links), links))
    for token in tokens:
        token.children = [child for child in token.children or () if not _is_comment(child)]
    return tokens


def without_comments(statement: str) -> str:
    """Remove the comments from a statement's source. Those that show, as in code, stay."""
    tokens = parse(statement)
    parts = (plain_text(token) if token.type == "inline" else token.content for token in tokens)
    shown = "".join("".join(parts).split())

    def if_shown(found: re.Match[str]) -> str:
        return found[0] if "".join(found[0].split()) in shown else ""

    return _LINK_AS_COMMENT.sub(if_shown, _COMMENT.sub(if_shown, statement))


def first_line(statement: str) -> str:
    """Give the first paragraph's first line as plain text, or else any first line, or `""`."""
    lines = [
        (opening.type == "paragraph_open" and not opening.level, text.partition("\n")[0])
        for opening, inline in pairwise(parse(statement))
        if (text := plain_text(inline).strip())
    ]
    return max(lines, key=lambda line: line[0])[1] if lines else ""


def plain_text(inline: Token) -> str:
    """Give a line's text without its emphasis, the targets of its links or its pictures."""
    shown = (child for child in inline.children or () if child.type != "image")
    return "".join("\n" if child.tag == "br" else child.content for child in shown)


def _opened(
    tokens: list[Token], links: dict[str, Any], *, in_note: bool = False
) -> Iterator[Token]:
    """Also parse the Markdown inside HTML, and inside Exercism's notes."""
    for token in tokens:
        if token.type == "html_block":
            text = _COMMENT.sub("", token.content)
            if text.lstrip().startswith("<pre"):
                code = html.unescape(_CODE_TAG.sub("", text)).strip("\n")
                yield Token("code_block", "code", 0, content=code)
            else:
                yield from _WITHIN_HTML.parse(text, links)
        elif token.type == "fence" and token.info.strip().startswith("exercism/") and not in_note:
            title = token.info.partition("/")[2].strip().capitalize()
            note = _PARSER.parse(f"#### {title}\n{token.content}", links)
            yield from _opened(note, links, in_note=True)
        else:
            yield token


def _is_comment(token: Token) -> bool:
    return token.type == "html_inline" and token.content.startswith("<!--")
