"""Links to the analysis board and the editor of lidraughts or PlayStrategy, which carry a FEN."""

import re
from urllib.parse import parse_qs, unquote

from games.checkers.fen import find_fen, squares_listed
from games.checkers.squares import is_algebraic
from games.checkers.tags import variant_name
from games.checkers.variants import INTERNATIONAL

_LINK = re.compile(
    r"""                    # lidraughts.org/analysis/russian/W:Wa1:Bb8, or /editor?fen=W:W31:B1
    \b (?P<site> lidraughts | playstrategy ) \.org
    / (?P<path> [^\s?#<>()"|*]* ) (?: \? (?P<query> [^\s#<>()"|*]* ) )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PUNCTUATION = ".,;!"
NO_FEN = (
    "That lidraughts link has no FEN, and I open no links. Paste the FEN from its analysis "
    "board, or send the game's PDN to `/replay`."
)


def link_tags(text: str) -> dict[str, str] | None:
    """Read a link's `fen` and `variant`. Return no tags if it has no FEN, or `None` for no link."""
    if not (link := _LINK.search(text)):
        return None
    query = parse_qs((link["query"] or "").rstrip(_PUNCTUATION))
    tags = {name: values[0] for name, values in query.items() if name in ("fen", "variant")}
    page, *parts = unquote(link["path"].rstrip(_PUNCTUATION)).replace("_", " ").split("/")
    for part in filter(None, parts) if page in ("analysis", "editor") else ():
        tags["fen" if ":" in part else "variant"] = part
    if link["site"].lower() == "playstrategy":  # which has chess and backgammon too
        if not find_fen(tags.get("fen", "")):
            return None
        if variant_name(tags) == "english":
            tags["variant"] = "American/English"  # as its PDN has it
    if "fen" not in tags:
        return {}
    if not (variant_name(tags) or is_algebraic(squares_listed(tags["fen"]))):
        tags["variant"] = INTERNATIONAL.name
    return tags
