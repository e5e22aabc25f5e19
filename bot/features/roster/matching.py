"""Which of a roster's rows each student of a new file is."""

import re
from collections import Counter
from collections.abc import Mapping

from bot.features.roster.listing import Listing, match_key

_IDS = ("canvas_id", "number", "email", "login")  # the surest first


def same_students(old: Mapping[int, Listing], new: Mapping[int, Listing]) -> dict[int, int]:
    """For the keys of `new`, those of `old`. A name counts only if no ID speaks against it."""
    matches: dict[int, int] = {}
    for field in ("name and any", *_IDS, "any", "name"):
        taken = set(matches.values())
        free = [(key, row) for row in old if row not in taken for key in _keys(old[row], field)]
        rows, counts = dict(free), Counter(key for key, _ in free)
        for line in sorted(new.keys() - matches.keys()):
            for key in sorted(_keys(new[line], field)):
                is_clear = counts[key] == 1 and rows[key] not in taken and line not in matches
                if is_clear and (field != "name" or all(_agreement(old[rows[key]], new[line]))):
                    matches[line] = rows[key]
                    taken.add(rows[key])
    return matches


def is_somebody_else(old: Listing, new: Listing) -> bool:
    """Whether one ID joins two names by chance, as when each group's list counts from 1."""
    before, after, agreement = _words(old.name), _words(new.name), _agreement(old, new)
    if before <= after or after <= before or sum(agreement) > 1:
        return False
    stays_in_section = old.is_in(new.section) or new.is_in(old.section)
    return not (before & after and all(agreement) and stays_in_section)


def name_key(listing: Listing) -> str:
    """The same for `Arden, Ann` as for `Ann Arden`."""
    return " ".join(sorted(_words(listing.name)))


def _keys(listing: Listing, field: str) -> set[str]:
    if field == "name and any":
        return {f"{name_key(listing)} {key}" for key in listing.join_keys if listing.name}
    if field == "any":  # Canvas's login may be Moodle's email
        return listing.join_keys
    if field == "name":
        return {name_key(listing)} - {""}
    return {match_key(getattr(listing, field))} - {""}


def _agreement(old: Listing, new: Listing) -> list[bool]:
    """For each ID that both have, whether it is the same."""
    pairs = ((_keys(old, field), _keys(new, field)) for field in _IDS)
    return [before == after for before, after in pairs if before and after]


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold()))
