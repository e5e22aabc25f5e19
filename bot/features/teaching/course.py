"""A whole class at one moment: its challenges, its people and where they stand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.core.errors import RefusalError
from bot.core.markdown import escape, mention
from bot.features.challenges import catalogue, people
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.people import Person
from bot.features.challenges.standings import Standing, standings
from bot.features.roster.listing import Listing, section_names
from bot.storage.database import Database
from bot.storage.keys import key_for


@dataclass(frozen=True)
class Course:
    """It may hold only one challenge, or only one section."""

    entries: Mapping[str, Entry]
    people: Sequence[Person]
    """The roster by name, then the others by their display names."""
    standings: Mapping[tuple[str, int | None], Standing]
    """By challenge and member."""
    display_names: Mapping[int | None, str]
    """Of those who have handed in."""

    @cached_property
    def listings(self) -> list[Listing]:
        """The roster."""
        return [person.listing for person in self.people if person.listing]

    @property
    def has_roster(self) -> bool:
        """Without one, a class is whoever hands in."""
        return bool(self.listings)

    @cached_property
    def students(self) -> list[Person]:
        """Teachers are left out once there is a roster. Until then they may be trying it out."""
        return [person for person in self.people if not (person.is_teacher and self.has_roster)]

    @cached_property
    def strangers(self) -> list[Person]:
        """The students who have handed in without joining."""
        return [p for p in self.students if not p.listing and p.user_id in self.display_names]

    @cached_property
    def sections(self) -> list[str]:
        """Every name that has students, the usual ones first."""
        every = sorted({name for listing in self.listings for name in listing.sections})
        return list(dict.fromkeys([*section_names(self.listings), *every]))

    def standing(self, entry: Entry, person: Person) -> Standing | None:
        """`None` if they have not started."""
        return self.standings.get((entry.name, person.user_id))

    def resting_on_answers(self, entry: Entry) -> list[Person]:
        """The students whose mark is for answers from another language."""
        return [
            person
            for person in self.students
            if (standing := self.standing(entry, person)) and standing.rests_on_answers
        ]

    def is_abandoned(self, entry: Entry) -> bool:
        """Whether the teacher removed it before any student had work or a mark on it."""
        return entry.is_hidden and not any(
            self.standing(entry, person) or person.adjustment(entry).mark is not None
            for person in self.students
        )

    def is_marked(self, entry: Entry) -> bool:
        """Whether a gradebook needs it: it is assigned, or a teacher has marked it."""
        given = (person.adjustment(entry).mark is not None for person in self.students)
        return any(given) or (bool(entry.assigned) and not self.is_abandoned(entry))

    def name(self, person: Person) -> str:
        """As markdown: the roster's, or else their display name."""
        name = person.title(self.display_names.get(person.user_id, ""))
        return escape(name) if name else mention(person.user_id or 0)

    def only(self, section: str) -> "Course":
        """Of the roster's students in that section."""
        inside = [p for p in self.people if p.listing and p.listing.is_in(section)]
        return replace(self, people=inside)

    def section_for(self, key: str) -> str:
        """Undo `section_key`. Raises `RefusalError` if the roster has lost that section."""
        for section in self.sections:
            if section_key(section) == key:
                return section
        raise RefusalError("The roster no longer has that section. Please run the command again.")


def section_key(section: str) -> str:
    """For a control, whose id has no room for a section's name."""
    return key_for(section.casefold())


async def load_course(database: Database, guild_id: int, name: str | None = None) -> Course:
    """With hidden challenges too. Raises `InputError` for a `name` that the server lacks."""
    known = await catalogue.entries(database, guild_id, hidden=True)
    only = {}
    if name:
        entry = catalogue.pick(known, name)
        known, only = {entry.name: entry}, {"challenge": entry.name}
    found = sorted(await standings(database, guild_id, **only), key=lambda each: each.latest.id)
    names: dict[int | None, str] = {each.latest.user_id: each.latest.user_name for each in found}
    listed = await people.everybody(database, guild_id)
    others = [person for person in listed if not person.listing]
    others += map(Person, names.keys() - {person.user_id for person in listed})
    others.sort(key=lambda person: (names.get(person.user_id, "").casefold(), person.user_id))
    return Course(
        known,
        [*(person for person in listed if person.listing), *others],
        {(each.latest.challenge, each.latest.user_id): each for each in found},
        names,
    )
