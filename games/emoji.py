"""Undoes what Discord does to an ID: it takes a field between two colons for an emoji's name."""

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
_THUMBS_DOWN = re.compile(r":(?:thumbs?_?down|[-_]1(?=_tone|::skin))(?:_tone[1-5])?:")
_SERVERS_OWN = re.compile(r"<a?(:\w{2,32}:)\d{15,20}>")  # <:66:123456789012345678>
_BETWEEN_FIELDS = re.compile(
    rf"""                                      # 0👎31:0, or 0 👎 31:0 from the emoji menu
    (?<=\S) \ ? (?P<emoji> (?:{EMOJI.pattern}){{1,4}} )
    (?: \ (?= [\w-]{{1,5}} (?: : | {EMOJI.pattern} ) ) | (?= [\w?-] ) )
    """,
    re.VERBOSE,
)


def with_fields_restored(text: str) -> str:
    """Emoji in ordinary prose stay as they are."""
    text = _SERVERS_OWN.sub(r"\1", text)
    text = _SKIN_TONE.sub("", _THUMBS_DOWN.sub("👎", text))
    return _BETWEEN_FIELDS.sub(_as_fields, text)


def _as_fields(found: re.Match[str]) -> str:
    text, start, end = found.string, found.start(), found.end()
    before, after = text[max(start - 70, 0) : start], text[end : end + 70]
    word = before.split()[-1] + after.split()[0]
    if ":" not in word and not re.search(r"\d[NOTP]", word):  # a short OGID has only its cube left
        return found[0]
    # An unknown one keeps its place: it may be a player's name, or else the reader will quote it.
    return "".join(f":{_NAMES.get(emoji, emoji)}:" for emoji in found["emoji"])
