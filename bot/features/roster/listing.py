"""One student as a roster lists them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from games.errors import InputError, quote
from games.typed import plain

# Canvas writes A, B, and C, in the teacher's language. Moodle writes A, B.
_BETWEEN_SECTIONS = re.compile(r",? (?:and|und|et|y|и) |, ?")
_BETWEEN_DIGITS = re.compile(r"-|[.,'](?=\d{3}\b)")  # 12-34 or 12.345.678


@dataclass(frozen=True, kw_only=True)
class Listing:
    """Each text is as the file has it, since a gradebook must get it back so. Any may be empty."""

    name: str = ""
    first_name: str = ""
    last_name: str = ""
    number: str = ""
    email: str = ""
    login: str = ""
    canvas_id: str = ""
    section: str = ""
    """It may name several."""

    @property
    def title(self) -> str:
        """What the teacher knows them by."""
        return self.name or self.email or self.number or self.login or self.canvas_id

    @property
    def join_keys(self) -> set[str]:
        """What they can join with. Canvas's own ID is a running number that no student knows."""
        return {match_key(text) for text in (self.number, self.email, self.login) if text}

    @property
    def ids(self) -> set[str]:
        """All that no other student may have."""
        return self.join_keys | (
            {f"canvas {match_key(self.canvas_id)}"} if self.canvas_id else set()
        )

    @property
    def sections(self) -> set[str]:
        """A section's own name may hold a comma or an "and", so the whole text counts too."""
        return {self.section, *_BETWEEN_SECTIONS.split(self.section)} - {""}

    def is_in(self, section: str) -> bool:
        """Everybody is in the section with no name."""
        return not section or _fenced(section) in _fenced(self.section)


def _fenced(sections: str) -> str:
    """`A and B` as `|a|b|`, in which only whole names can be found."""
    return f"|{_BETWEEN_SECTIONS.sub('|', sections).casefold()}|"


def match_key(text: str) -> str:
    """The same however an ID or an email is typed. Spreadsheets drop a number's leading zeros."""
    key = re.sub(r"\s|^mailto:", "", plain(text).casefold().strip(" `'\"<>#."))
    key = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), key)  # such as Arabic digits
    digits = _BETWEEN_DIGITS.sub("", key)
    return (digits.lstrip("0") or "0") if digits.isdecimal() else key


def section_names(listings: Iterable[Listing]) -> list[str]:
    """Those to offer. A text is taken for a list only if somebody has a part of it alone."""
    texts = {listing.section.casefold(): listing.section for listing in listings}
    names: dict[str, str] = {}
    for text in texts.values():
        parts = _BETWEEN_SECTIONS.split(text)
        is_list = any(part.casefold() in texts for part in parts)
        names |= {name.casefold(): name for name in (parts if is_list else [text])}
    return [names[key] for key in sorted(names) if key]


def pick_section(names: Iterable[str], typed: str) -> str:
    """The section that is meant. Raises `InputError` if none of `names` is."""
    known = {_as_typed(name): name for name in names}
    if not known:
        raise InputError(
            "Sections come from the roster. Give `/class roster` a file with a `section` column."
        )
    if section := known.get(_as_typed(typed)):
        return section
    listed = ", ".join(quote(name) for name in list(known.values())[:10])
    raise InputError(f"The roster has no section {quote(typed)}. It has {listed}.")


def _as_typed(name: str) -> str:
    return " ".join(plain(name).casefold().strip("`\"' ").split())
