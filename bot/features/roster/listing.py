"""One student as a roster lists them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from games.errors import InputError, quote
from games.typed import plain

_BETWEEN_SECTIONS = re.compile(r", and |, ?| and ")  # Canvas: A, B, and C. Moodle: A, B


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
    def sections(self) -> set[str]:
        """A section's own name may hold a comma or an "and", so the whole text counts too."""
        return {self.section, *_BETWEEN_SECTIONS.split(self.section)} - {""}

    def is_in(self, section: str) -> bool:
        """Everybody is in the section with no name."""
        return not section or section.casefold() in map(str.casefold, self.sections)


def match_key(text: str) -> str:
    """The same however an ID or an email is typed. Spreadsheets drop a number's leading zeros."""
    key = re.sub(r"\s|^mailto:", "", plain(text).casefold().strip(" `'\"<>#."))
    digits = key.replace("-", "")
    return (digits.lstrip("0") or "0") if digits.isdecimal() else key


def section_names(listings: Iterable[Listing]) -> list[str]:
    """Those to offer. A text is taken for a list only if another text shares a part of it."""
    texts = {listing.section.casefold(): listing.section for listing in listings}
    parts = {text: set(_BETWEEN_SECTIONS.split(text)) for text in texts.values()}
    shared = Counter(part.casefold() for each in parts.values() for part in each)
    names = {
        name.casefold(): name
        for text, own in parts.items()
        for name in (own if any(shared[part.casefold()] > 1 for part in own) else [text])
    }
    return [names[key] for key in sorted(names) if key]


def pick_section(names: Iterable[str], typed: str) -> str:
    """The section that is meant. Raises `InputError` if none of `names` is."""
    known = {_section_key(name): name for name in names}
    if not known:
        raise InputError(
            "Sections come from the roster. Give `/class roster` a file with a `section` column."
        )
    if section := known.get(_section_key(typed)):
        return section
    listed = ", ".join(quote(name) for name in list(known.values())[:10])
    raise InputError(f"The roster has no section {quote(typed)}. It has {listed}.")


def _section_key(name: str) -> str:
    return " ".join(plain(name).casefold().strip("`\"' ").split())
