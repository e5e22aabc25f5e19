"""The repair of an ID in which Discord took a field between two colons for an emoji's name."""

import re

ADVICE = "Discord has turned part of it into an emoji. Paste it again between backticks."

# The names that a number, a beaver or an OGID's sorted checkers can spell.
_NAMES = {
    "👎": "-1",
    "💯": "100",
    "🔢": "1234",
    "🅰": "a",
    "🆎": "ab",
    "🔤": "abc",
    "🔡": "abcd",
    "🅱": "b",
    "🐝": "bee",
    "🔔": "bell",
    "💿": "cd",
    "🆑": "cl",
    "👮": "cop",
    "🥚": "egg",
    "🆔": "id",
    "👿": "imp",
    "➿": "loop",
    "Ⓜ": "m",
    "🆖": "ng",
    "⭕": "o",
    "🅾": "o2",
    "🆗": "ok",
    "🔛": "on",
    "🥧": "pie",
    "🐷": "pig",
    "🐖": "pig2",
    "💩": "poo",
}
EMOJI = re.compile("[Ⓜ\u2600-\u27bf\u2b50-\u2b55\U0001f000-\U0001faff]")
_SKIN_TONE = re.compile("(?<=👎)(?:[\U0001f3fb-\U0001f3ff]|:skin-tone-[1-6]:)")
# Copied from a message, 👎 comes back under one of its other names.
_THUMBS_DOWN = re.compile(
    r"""                                   # :thumbsdown: or :-1_tone2:
    : (?: thumbs?_?down | [-_]1 (?= _tone | ::skin ) ) (?: _tone[1-5] )? :
    """,
    re.VERBOSE,
)
_SERVERS_OWN = re.compile(r"<a?(:\w{2,32}:)\d{15,20}>")  # <:66:123456789012345678>
_KNOWN = f"[{''.join(_NAMES)}]"
_FROM_THE_MENU = re.compile(
    rf"""                                  # `:0 👎 31:0`, since the menu puts spaces round it
    (?<= \S [\dBD] ) \ ? ({_KNOWN}) \  (?= [\w-]{{1,5}} (?: :[\w-] | {_KNOWN} ) )
    """,
    re.VERBOSE,
)
_BETWEEN_FIELDS = re.compile(rf"(?<=\S)(?:{EMOJI.pattern}){{1,4}}(?=[\w?-])")  # 0👎31


def with_fields_restored(text: str) -> str:
    """Turn the emoji in an ID back into fields. Those in ordinary prose stay as they are."""
    text = _SERVERS_OWN.sub(r"\1", text)
    text = _SKIN_TONE.sub("", _THUMBS_DOWN.sub("👎", text))
    return _BETWEEN_FIELDS.sub(_as_fields, _FROM_THE_MENU.sub(r"\1", text))


def _as_fields(found: re.Match[str]) -> str:
    text, start, end = found.string, found.start(), found.end()
    before, after = text[max(start - 70, 0) : start], text[end : end + 70]
    word = before.split()[-1] + after.split()[0]
    is_ogid = re.search(r"\d[NOTP]\b", word)  # a short one may have no colon left
    if not is_ogid and word.count(":") < (1 if found[0][0] in _NAMES else 2):
        return found[0]
    # An unknown one keeps its place: it may be a player's name, or else the reader will quote it.
    return f":{':'.join(_NAMES.get(emoji, emoji) for emoji in found[0])}:"
