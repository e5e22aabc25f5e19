"""Links to lidraughts' analysis board and editor, which carry a FEN."""

import re
from urllib.parse import parse_qs, unquote

_LINK = re.compile(
    r"""                    # lidraughts.org/analysis/russian/W:Wa1:Bb8, or /editor?fen=W:W31:B1
    \b lidraughts\.org / (?P<path> [^\s?#<>()"]* ) (?: \? (?P<query> [^\s#<>()"]* ) )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
NO_FEN = (
    "That lidraughts link carries no FEN, and I fetch nothing. Paste the FEN from its analysis "
    "board, or send the game's PDN to `/replay`."
)


def link_tags(text: str) -> dict[str, str] | None:
    """The tags `fen` and `variant`, as far as a link has them. `None` if there is no link."""
    if not (link := _LINK.search(text)):
        return None
    query = {name: values[0] for name, values in parse_qs(link["query"] or "").items()}
    tags: dict[str, str] = {name: query[name] for name in ("fen", "variant") if name in query}
    page, *parts = unquote(link["path"]).replace("_", " ").split("/")
    for part in filter(None, parts) if page in ("analysis", "editor") else ():
        tags["fen" if ":" in part else "variant"] = part.rstrip(".,;!*|")
    return tags
