"""Which of a roster's rows each student of a new file is."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from bot.features.roster.listing import Listing, match_key

Pair = tuple[int, int]
"""A line of the file, and a row of the roster."""

_IDS = ("canvas_id", "number", "email", "login")  # the surest first


def same_students(
    old: Mapping[int, Listing], new: Mapping[int, Listing], different: Collection[Pair] = ()
) -> dict[int, int]:
    """For the keys of `new`, the likeliest of `old`, but never a pair that is in `different`.

    A name comes before an ID alone, since a teacher has linked each member to a name.
    """
    matches: dict[int, int] = {}
    for field in ("name and any", "name", *_IDS, "any"):
        taken = set(matches.values())
        free = [(key, row) for row in old if row not in taken for key in _keys(old[row], field)]
        lines = sorted(new.keys() - matches.keys())
        wanted = [(key, line) for line in lines for key in sorted(_keys(new[line], field))]
        rows, counts = dict(free), Counter(key for key, _ in free)
        for key, line in wanted:
            is_clear = counts[key] == 1 and rows[key] not in taken and line not in matches
            if is_clear and (line, rows[key]) not in different:
                matches[line] = rows[key]
                taken.add(rows[key])
    return matches


def is_doubtful(old: Listing, new: Listing, names: Counter[str]) -> bool:
    """Whether two that match could be two students. `names` counts the file's `name_key`s.

    They could be namesakes, or share an ID by chance, as when each group's list counts from 1.
    """
    before, after, agreement = _words(old.name), _words(new.name), _agreement(old, new)
    stays_in_section = old.is_in(new.section) or new.is_in(old.section)
    if not (any(agreement) or old.join_keys & new.join_keys):
        return bool(agreement) or not stays_in_section or names[name_key(old)] > 1
    if before and before != after and name_key(old) in names:
        return True
    if before <= after or after <= before or sum(agreement) > 1:
        return False
    return not (before & after and all(agreement) and stays_in_section)


def name_key(listing: Listing) -> str:
    """The same for `Arden, Ann` as for `Ann Arden`."""
    return " ".join(sorted(_words(listing.name)))


def _keys(listing: Listing, field: str) -> set[str]:
    if field == "name and any":
        return {f"{name_key(listing)} {key}" for key in listing.ids if listing.name}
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
