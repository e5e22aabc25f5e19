"""Which column of a roster holds what, by the headings of Canvas, Moodle and people."""

import re
from collections.abc import Sequence

from games.errors import InputError, quote

# By the field of `Listing`. Where a file has several, the first here counts.
_HEADINGS = {
    "name": "student|student name|full name|name|names|students|display name|pupil",
    "first_name": "first name|given name|given names|forename|first",
    "last_name": "last name|surname|family name|last",
    "number": "sis user id|id number|student id|student number|student no|student id number|"
    "matriculation number|matric no|sid|id|user id",
    "email": "email address|email|mail|emails",
    "login": "sis login id|username|login|login id",
    "section": "section|sections|section name|groups|group|group name|class",
    "role": "role|roles",
}
TITLES = {
    "name": "Name",
    "first_name": "First name",
    "last_name": "Last name",
    "number": "Student number",
    "email": "Email",
    "login": "Login",
    "canvas_id": "Canvas's ID",
    "section": "Section",
    "role": "Role",
}
_STUDENTS_EMAIL = re.compile(r"(student|school|university|college)s?email(address)?")  # no parent's
_CANVAS_ASSIGNMENT = re.compile(r"(.+) \(\d+\)")  # Week 1 (1234)


def known_columns(header: Sequence[str]) -> dict[str, int]:
    """By field, the index of its column. Empty unless one of them tells students apart."""
    keys = [_key(heading) for heading in header]
    found = {}
    for field, headings in _HEADINGS.items():
        if key := next((key for key in map(_key, headings.split("|")) if key in keys), None):
            found[field] = keys.index(key)
    if "id" in keys and {"sisuserid", "sisloginid"} & set(keys):
        found = {field: index for field, index in found.items() if keys[index] != "id"}
        found["canvas_id"] = keys.index("id")
    other_emails = [index for index, key in enumerate(keys) if _STUDENTS_EMAIL.fullmatch(key)]
    if other_emails:
        found.setdefault("email", other_emails[0])
    halves = {"first_name", "last_name"}
    if "name" in found and keys[found["name"]] == "name" and len(halves & found.keys()) == 1:
        (other_half,) = halves - found.keys()  # Name and Surname, or Name and First name
        found[other_half] = found.pop("name")
    return found if found.keys() - {"section", "role"} else {}


def check_distinct(header: Sequence[str], columns: dict[str, int]) -> None:
    """Raises `InputError` if a heading that counts stands twice."""
    keys = [_key(heading) for heading in header]
    for index in columns.values():
        if keys.count(keys[index]) > 1:
            raise InputError(
                f"Two columns are headed {quote(header[index])}, so I cannot tell which to take. "
                "Rename or delete one."
            )


def canvas_assignments(header: Sequence[str]) -> dict[str, str]:
    """By title, the headings that stand for a Canvas course's assignments."""
    return {
        found[1]: heading for heading in header if (found := _CANVAS_ASSIGNMENT.fullmatch(heading))
    }


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold().replace("#", "number"))
