"""What Discord's client does to text before any bot sees it."""

import re

_EMOJI = {"-1": "👎", "100": "💯", "1234": "🔢", "a": "🅰️", "b": "🅱️", "ab": "🆎", "abc": "🔤"}
_EMOJI |= {"abcd": "🔡", "cd": "💿", "cl": "🆑", "m": "Ⓜ️", "o": "⭕", "tiger": "🐯"}
_CODE_OR_NAME = re.compile(
    rf"(```.*?```|`[^`]+`)|:({'|'.join(_EMOJI)}):", re.DOTALL | re.IGNORECASE
)


def as_sent(text):
    """Outside backticks, a name between colons becomes its emoji."""
    return _CODE_OR_NAME.sub(lambda found: found[1] or _EMOJI[found[2].lower()], text)
