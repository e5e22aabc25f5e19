"""A roster's CSV file, as Canvas, Moodle or a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from bot.features.roster.columns import canvas_assignments, check_distinct, known_columns
from bot.features.roster.listing import Listing, match_key
from games.errors import InputError, quote
from games.typed import decode

MAX_STUDENTS = 2000
_LONGEST_CELL = 200
_TITLE_ROWS = 20
_SEPARATORS = ",;\t|"
_END = "\ue000"  # a last row of our own, which only an open quotation mark can swallow
_IDS = ("number", "email", "login", "canvas_id")
_NOTHING = {"-", "–", "—", "?", "n/a", "#n/a", "na", "none", "null", "tbc", "tbd", "no groups"}
_STAFF = re.compile(
    r"(?i)teach|instructor|lecturer|professor|tutor|manager|designer|observer|\bta\b"
)
_TOTAL = re.compile(r"(?i)(?:grand )?(?:totals?|count|average)\b[\s\d:.]*(?:students)?")
_KEPT_AS_TEXT = re.compile(r"""^="(.*)"$|^'(?=[\d=+@-])(.*)""")  # ="007" or '007
_AS_AMOUNT = re.compile(r"(\d{1,3}(?:[,.' ]\d{3})+|\d+)(?:[.,]00?)?")  # 1,234,567 or 1234567.0
_ROUNDED = re.compile(r"(?i)\d(?:[.,]\d+)?e\+\d+")  # 1.23457E+11

Rows = Iterator[tuple[int, list[str]]]
"""Each with the number of its first line."""


@dataclass(frozen=True)
class Sheet:
    """What a roster's file holds."""

    students: Mapping[int, Listing]
    """By the line that lists them."""
    taken: Mapping[str, str]
    """By field, the heading of the column that was taken for it."""
    left_out: Sequence[str]
    """For each row that is not taken for a student, which it is and why."""
    assignments: Mapping[str, str]
    """By title, the headings of Canvas's assignments."""


def read_roster(content: bytes) -> Sheet:
    """Raises `InputError`, with the line and the cause, for a file that is unclear or too long."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise InputError("That is no CSV file. In your spreadsheet, save it as **CSV UTF-8**.")
    header, rows = _table(decode(content))
    columns = known_columns(header)
    check_distinct(header, columns)
    students, left_out, is_canvas = {}, [], False
    for line, row in rows:
        cells = _cells(line, row, len(header), columns)
        role, listing = cells.pop("role", ""), _listing(cells)
        if "Points Possible" in row:
            is_canvas = True
        elif row == header or not re.search(r"\w", listing.title):
            continue
        elif cause := _why_no_student(listing, role, columns):
            left_out.append(f"line {line}, {quote(listing.title)}, {cause}")
        else:
            students[line] = listing
        if len(students) > MAX_STUDENTS:
            raise InputError(f"A roster can have up to {MAX_STUDENTS:,} students.")
    if not students:
        raise InputError("That file has headings, but no student under them.")
    if is_canvas and "canvas_id" not in columns:  # this teacher may not see the SIS columns
        students = {line: replace(s, canvas_id=s.number) for line, s in students.items()}
    taken = {field: header[index] for field, index in columns.items()}
    return Sheet(_each_once(students), taken, left_out, canvas_assignments(header))


def _table(text: str) -> tuple[list[str], Rows]:
    """The header is the early row with most headings that we know, at whichever separator."""
    candidates = [
        (len(known_columns(row)), -line, -_SEPARATORS.index(separator), separator, row)
        for separator in _SEPARATORS
        for line, row in islice(_rows(text, separator), _TITLE_ROWS)
    ]
    known, minus_line, _, separator, header = max(candidates)
    if not known:
        raise InputError(
            "I find no headings in that file. Start it with a row such as `name,email,id,section`; "
            "one of the first three is enough."
        )
    rows = [(line, row) for line, row in _rows(text, separator) if line > -minus_line]
    if not rows or rows[-1][1] != [_END]:
        line = rows[-1][0] if rows else -minus_line
        raise InputError(f"Line {line} opens a quotation mark that is never closed.")
    return header, iter(rows[:-1])


def _rows(text: str, separator: str) -> Rows:
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"From line {line} on, that is no table. Save it as CSV.") from None


def _cells(line: int, row: list[str], width: int, columns: Mapping[str, int]) -> dict[str, str]:
    if any(row[width:]):
        raise InputError(
            f"Line {line} has more cells than there are headings. Put a name with a comma into "
            'quotation marks, like `"Lovelace, Ada"`, and give every column a heading.'
        )
    padded = row + [""] * width
    return {field: _cell(line, field, padded[index]) for field, index in columns.items()}


def _cell(line: int, field: str, text: str) -> str:
    if len(text) > _LONGEST_CELL or ("\n" in text and re.search("[,;\t]", text)):
        raise InputError(
            f"In line {line}, {quote(text)} runs over several rows or {_LONGEST_CELL} characters. "
            "Is a quotation mark missing?"
        )
    seen = (c for c in unicodedata.normalize("NFC", text) if c.isprintable() or c.isspace())
    text = _KEPT_AS_TEXT.sub(r"\1\2", " ".join("".join(seen).split()))
    if field.endswith("name"):
        return text
    if text.casefold() in _NOTHING:
        return ""
    if field in _IDS and _ROUNDED.fullmatch(text):
        raise InputError(
            f"In line {line}, a spreadsheet has rounded an ID to {quote(text)}. Send the file as "
            "it was downloaded, or format that column as text and type the IDs again."
        )
    if field in _IDS and (amount := _AS_AMOUNT.fullmatch(text)):
        return re.sub(r"\D", "", amount[1])
    return text


def _listing(cells: dict[str, str]) -> Listing:
    halves = (cells.get("first_name", ""), cells.get("last_name", ""))
    return Listing(**cells | {"name": cells.get("name") or " ".join(halves).strip()})


def _why_no_student(listing: Listing, role: str, columns: Mapping[str, int]) -> str:
    if listing.canvas_id and listing.name in ("Student, Test", "Test Student"):
        return "is Canvas's own"
    if any(map(_TOTAL.fullmatch, (listing.name, listing.number, listing.email))):
        return "is a total"
    if _STAFF.search(role) and "student" not in role.lower():
        return "is staff"
    has_ids = listing.number or listing.login or listing.canvas_id or "@" in listing.email
    return "has no ID or email" if columns.keys() & set(_IDS) and not has_ids else ""


def _each_once(students: Mapping[int, Listing]) -> dict[int, Listing]:
    """Some systems write a row for each of a student's sections."""
    kept: dict[int, Listing] = {}
    lines: dict[str, int] = {}
    for line, listing in students.items():
        if listing.email and "@" not in listing.email:
            raise InputError(
                f"In line {line}, {quote(listing.email)} stands under the email's heading, but is "
                "no address. Is a cell missing?"
            )
        keys = listing.join_keys or {match_key(listing.canvas_id or listing.name)}
        first = min((lines[key] for key in keys if key in lines), default=line)
        earlier = kept.setdefault(first, listing)
        is_same = replace(earlier, section="") == replace(listing, section="")
        if first != line and not (is_same and listing.join_keys):
            shared = "ID or email" if listing.join_keys else "name. Add an `id` column"
            raise InputError(
                f"Lines {first} and {line}, {quote(earlier.title)} and {quote(listing.title)}, "
                f"have the same {shared}."
            )
        if not earlier.is_in(listing.section):
            kept[first] = replace(
                earlier, section=f"{earlier.section}, {listing.section}".lstrip(", ")
            )
        lines |= dict.fromkeys(keys, first)
    return kept
