"""A roster's CSV file, as Canvas, Moodle or a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from games.counts import some
from games.errors import JOINERS, InputError, quote
from games.typed import decode_as, plain

# Canvas writes A, B, and C, in the teacher's language. Moodle writes A, B.
_BETWEEN_SECTIONS = re.compile(r",? (?:and|und|et|y|и) |, ?")
_BETWEEN_DIGITS = re.compile(r"-|[.,'](?=\d{3}\b)")  # 12-34 or 12.345.678
# The whole name, unless another column has one half of it.
_NAME_OR_HALF = "name|nom|nombre|nome|naam|namn|navn|имя|ім'я|이름"
# By the field of `Listing`. Where a file has several, the first here counts, so the words for
# Moodle's ID number stand before the others. Canvas writes English in every language.
_HEADINGS = {
    "name": f"""student|student name|full name|{_NAME_OR_HALF}|names|students|display name|pupil
        |vollständiger name|nom complet|nombre completo|nome completo|volledige naam
        |imię i nazwisko|ad soyad|adı soyadı|фио|піб|姓名|氏名|名前|성명""",
    "first_name": """first name|given name|given names|forename|first|vorname|prénom|nombres
        |primeiro nome|nome próprio|voornaam|förnamn|fornavn|etunimi|imię|křestní jméno|ad|adı|名
        |名字|الاسم الأول""",
    "last_name": """last name|surname|family name|last|nachname|familienname|nom de famille
        |apellido(s)|apellido|cognoms|sobrenome|apelido|último nome|cognome|achternaam|efternamn
        |etternavn|efternavn|sukunimi|nazwisko|příjmení|soyad|soyadı|фамилия|прізвище|姓|姓氏|성
        |الاسم الأخير|اسم العائلة""",
    "number": """sis user id|id number|id-nummer|numéro d'identification|número de id|número id
        |número de identificación|número de identificação|codice identificativo|numer id
        |tunnistenumero|id numarası|индивидуальный номер|идентификационный номер
        |ідентифікаційний номер|idナンバー|id 번호|学号|學號|رقم المعرف
        |student id|student number|student no|student id number|matriculation number|matric no
        |matrikelnummer|numéro d'étudiant|numéro étudiant|matricule|matrícula|matricola
        |studentnummer|numer albumu|öğrenci no|学籍番号|학번|sid|id|user id""",
    "email": """email address|email|mail|emails|e-mail-adresse|adresse de courriel|adresse e-mail
        |courriel|dirección de correo|dirección email|correo electrónico|correo
        |adreça electrònica|endereço de e-mail|indirizzo email|e-mailadres|e-postadress
        |e-postadresse|e-post|sähköpostiosoite|adres e-mail|e-mailová adresa|e-posta adresi|e-posta
        |адрес электронной почты|электронная почта|електронна пошта|メールアドレス|이메일 주소
        |이메일|电子邮件地址|电子邮件|电子邮箱|email地址|邮箱|電子郵件信箱|電子郵件|電子信箱
        |عنوان البريد الإلكتروني""",
    "login": """sis login id|username|login|login id|anmeldename|nom d'utilisateur|nombre de usuario
        |gebruikersnaam|логин|ユーザ名|用户名""",
    "section": """section|sections|section name|groups|group|group name|class|gruppen|gruppe|klasse
        |groupes|groupe|classe|grupos|grupo|grups|turma|gruppi|gruppo|groepen|groep|grupper|ryhmät
        |grupy|grupa|skupiny|gruplar|grup|группы|группа|групи|група|グループ|모둠|그룹|小组|班级|群組
        |分組|المجموعات""",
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
_HALVES = {"first_name", "last_name"}
_STUDENTS_EMAIL = re.compile(r"(student|school|university|college)s?email(address)?")  # no parent's
MAX_STUDENTS = 2000
_LONGEST_CELL = 200
_TITLE_ROWS = 20
_MOST_OF_HEADINGS = 20_000_000  # letters, as each student's row keeps Canvas's headings
_SEPARATORS = ",;\t|"
_END = "\ue000"  # a last row of our own, which only an open quotation mark can swallow
_IDS = ("number", "email", "login", "canvas_id")
_NOTHING = {"-", "–", "—", "?", "n/a", "#n/a", "na", "none", "null", "tbc", "tbd", "no groups"}
_ERROR = re.compile(r"NaN|#[\w/]+[!?]")  # #REF!, with which anybody could ask to join
_STAFF = re.compile(
    r"(?i)teach|instructor|lecturer|professor|tutor|manager|designer|observer|\bta\b"
)
_TOTAL = re.compile(  # Total: 30 students
    r"(?: grand \ )? (?: totals? | count | average ) \b [\s\d:.]* (?: students )?",
    re.VERBOSE | re.IGNORECASE,
)
_KEPT_AS_TEXT = re.compile(r"""^="(.*)"$|^'(?=[\d=+@-])(.*)""")  # ="007" or '007
_AS_AMOUNT = re.compile(  # what a spreadsheet makes of an ID. 12.345.678 is how some are written
    r"""
    ( \d{1,3} (?: [,'] \d{3} )+ ) (?: \.00? )?              # 1,234,567
    | ( \d{1,3} (?: [.\ ] \d{3} )+ | \d+ ) [.,] 00?         # 1.234.567,00 or 1234567.0
    """,
    re.VERBOSE,
)
_NO_HEADING = re.compile(r"\S+@\S+|\d{4,}")  # a student's email or number
_CANVAS_ASSIGNMENT = re.compile(r".+ \(\d+\)")  # Week 1 (1234)
_MOODLE_ITEM = re.compile(r"(?!Course total).+( \(|（)\D+[)）]")  # Assignment: Week 1 (Real)
_WHOLE_NUMBER = re.compile(r"(\d+)(?:\.00?)?")  # 2 or 2.0
_NO_GRADE_WANTED = {"ex", "excused", "n/a"}  # Canvas's N/A: it is not assigned to them
_ROUNDED = re.compile(r"(?i)\d(?:[.,]\d+)?e\+\d+")  # 1.23457E+11
_TO_PICK = ("name", "last_name", "number", "email", "section")
Rows = Iterator[tuple[int, list[str]]]
"""A file's rows, each with the number of its first line."""


@dataclass(frozen=True)
class Listing:
    """A student as a file lists them.

    Texts stay as written, for the gradebook, and may be empty.
    """

    name: str = ""
    first_name: str = ""
    last_name: str = ""
    number: str = ""
    email: str = ""
    login: str = ""
    canvas_id: str = ""
    section: str = ""
    """One section's name, or several."""

    @property
    def title(self) -> str:
        """The name by which the teacher knows them."""
        return self.name or self.email or self.number or self.login or self.canvas_id

    @property
    def join_keys(self) -> set[str]:
        """The keys that they can join with. Canvas's own ID is none, since no student knows it."""
        return {match_key(text) for text in (self.number, self.email, self.login) if text}

    @property
    def ids(self) -> set[str]:
        """The keys that no other student may have."""
        return self.join_keys | (
            {f"canvas {match_key(self.canvas_id)}"} if self.canvas_id else set()
        )

    @property
    def sections(self) -> set[str]:
        """The student's sections, and the whole text too, as a name may have a comma or "and"."""
        return {self.section, *_BETWEEN_SECTIONS.split(self.section)} - {""}

    def is_in(self, section: str) -> bool:
        """Check whether they are in a section. Everybody is in the one with no name."""
        return not section or _fenced(section) in _fenced(self.section)


def _fenced(sections: str) -> str:
    """Write `A and B` as `|a|b|`, in which only whole names can be found."""
    return f"|{_BETWEEN_SECTIONS.sub('|', sections).casefold()}|"


def match_key(text: str) -> str:
    """Make one key for all ways to type an ID or an email, with or without leading zeros."""
    key = re.sub(r"\s|^mailto:", "", plain(text).casefold().strip(" `'\"<>#."))
    key = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), key)  # such as Arabic digits
    digits = _BETWEEN_DIGITS.sub("", key)
    return (digits.lstrip("0") or "0") if digits.isdecimal() else key


def section_names(listings: Iterable[Listing]) -> list[str]:
    """List the sections to offer. A text counts as a list only if somebody has one part alone."""
    texts = {listing.section.casefold(): listing.section for listing in listings}
    names: dict[str, str] = {}
    for text in texts.values():
        parts = _BETWEEN_SECTIONS.split(text)
        is_list = any(part.casefold() in texts for part in parts)
        names |= {name.casefold(): name for name in (parts if is_list else [text])}
    return [names[key] for key in sorted(names) if key]


def pick_section(names: Iterable[str], typed: str) -> str:
    """Find the section that is meant. Raises `InputError` if none of `names` is."""
    known = {_as_typed(name): name for name in names}
    if not known:
        raise InputError(
            "This class has no sections yet. Leave out the option `section`, or first give "
            "`/class roster` a file with a `section` column."
        )
    if section := known.get(_as_typed(typed)):
        return section
    listed = some([quote(name) for name in known.values()], ", ")
    raise InputError(f"The roster has no section {quote(typed)}. Choose one of these: {listed}.")


def _as_typed(name: str) -> str:
    return " ".join(plain(name).casefold().strip("`\"' ").split())


def _key(heading: str) -> str:
    """Make one key for a heading with any case, accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", heading.casefold().replace("#", "number"))
    return re.sub(r"[\W_]", "", letters).replace("\u0131", "i")  # Turkish I has no dot when small


_KEYS = {field: list(map(_key, headings.split("|"))) for field, headings in _HEADINGS.items()}


def _known_columns(header: Sequence[str]) -> dict[str, int]:
    """Find each field's column. Empty unless one of them tells students apart."""
    keys = [_key(heading) for heading in header]
    found = {}
    for field, known in _KEYS.items():
        if key := next((key for key in known if key in keys), None):
            found[field] = keys.index(key)
    if "id" in keys and {"sisuserid", "sisloginid"} & set(keys):
        found = {field: index for field, index in found.items() if keys[index] != "id"}
        found["canvas_id"] = keys.index("id")
    other_emails = [index for index, key in enumerate(keys) if _STUDENTS_EMAIL.fullmatch(key)]
    if other_emails:
        found.setdefault("email", other_emails[0])
    if "name" in found and keys[found["name"]] in map(_key, _NAME_OR_HALF.split("|")):
        found = _with_halves(found)
    return found if found.keys() - {"section", "role"} else {}


def _with_halves(columns: dict[str, int]) -> dict[str, int]:
    """Take the name's column for one half of the name, if another column has the other half."""
    lacking = _HALVES - columns.keys()
    if len(lacking) != 1:
        return columns
    return {min(lacking) if field == "name" else field: index for field, index in columns.items()}


def _check_distinct(header: Sequence[str], columns: dict[str, int]) -> None:
    """Check the headings. Raises `InputError` if one that counts is there twice."""
    keys = [_key(heading) for heading in header]
    for index in columns.values():
        if keys.count(keys[index]) > 1:
            raise InputError(
                f"Two columns have the heading {quote(header[index])}, so I do not know which one "
                "to use. Rename or delete one."
            )


@dataclass(frozen=True)
class Sheet:
    """The contents of a roster's file."""

    students: Mapping[int, Listing]
    """The students, by the line that lists them."""
    taken: Mapping[str, str]
    """The heading of the column that was taken for each field."""
    left_out: Sequence[str]
    """A line for each row that is no student, with the reason."""
    ignored: Sequence[str]
    """The headings of the other columns that are not empty."""
    can_pick: bool
    """Whether one of those could be what the file seems to lack."""
    assignments: Sequence[str] | None
    """The headings of Canvas's assignments. `None` for a file that is not Canvas's."""
    excused: Mapping[int, Sequence[str]]
    """Each line's `assignments` at which Canvas wants no grade."""
    has_items: bool
    """Whether it has columns of Moodle's grades."""


class WhichColumnError(InputError):
    """A `field` whose column no known heading names."""

    def __init__(self, field: str, line: int, columns: Mapping[int, tuple[str, str]]) -> None:
        super().__init__(
            f"I do not know all the headings in line {line}. If that line is a student, add a row "
            "of headings above it, and send the file again."
        )
        self.field = field
        self.columns = columns
        """The heading and a cell of each possible column, by index."""


def check_format(content: bytes) -> None:
    """Check that a file can be a CSV. Raises `InputError` for a workbook, a PDF or a picture."""
    if content.startswith(
        (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff")
    ):
        raise InputError("That is not a CSV file. In your spreadsheet, save it as **CSV UTF-8**.")


def read_roster(
    content: bytes, code_page: str = "cp1252", picked: Mapping[str, int | None] | None = None
) -> Sheet:
    """Read a file that is in Unicode or in `code_page`. `picked` has the columns chosen so far.

    Raises `WhichColumnError` while a column is to be picked, and else `InputError`, with the line
    and the cause, for a file that is unclear or too long.
    """
    check_format(content)
    header_line, header, rows = _table(decode_as(content, code_page))
    is_canvas = any("Points Possible" in row for _, row in rows)
    rows = [(line, row) for line, row in rows if row != header and "Points Possible" not in row]
    columns = _known_columns(header)
    _check_distinct(header, columns)
    is_canvas = is_canvas or "canvas_id" in columns
    is_graded = (_CANVAS_ASSIGNMENT if is_canvas else _MOODLE_ITEM).fullmatch
    graded = {i: _visible(heading) for i, heading in enumerate(header) if is_graded(heading)}
    samples = {i: cell for _, row in reversed(rows) for i, cell in enumerate(row) if cell}
    columns |= {field: index for field, index in (picked or {}).items() if index is not None}
    spare = {
        index: (heading, samples[index])
        for index, heading in enumerate(header)
        if index in samples
        and index not in columns.values()
        and not (is_canvas and index in graded)
    }
    lacking = _lacking(columns, picked or {}) if spare and not is_canvas else []
    if lacking and (picked is not None or "name" in lacking or not columns.keys() & set(_IDS)):
        raise WhichColumnError(lacking[0], header_line, spare)
    if picked and picked.get("last_name") is not None:
        columns = _with_halves(columns)
    students, left_out = _students(rows, len(header), columns)
    if is_canvas and "canvas_id" not in columns:  # this teacher may not see the SIS columns
        students = {line: replace(s, canvas_id=s.number) for line, s in students.items()}
    assignments = graded if is_canvas else {}
    if len(students) * sum(map(len, assignments.values())) > _MOST_OF_HEADINGS:
        raise InputError("That file has too many assignments. Delete some of their columns.")
    return Sheet(
        students=_each_once(students),
        taken={field: header[index] for field, index in columns.items()},
        left_out=left_out,
        ignored=[heading for heading, _ in spare.values()],
        can_pick=bool(lacking) and not spare.keys() <= graded.keys(),
        assignments=list(assignments.values()) if is_canvas else None,
        excused={line: _excused(row, assignments) for line, row in rows if line in students},
        has_items=not is_canvas and bool(graded.keys() - columns.values()),
    )


def _lacking(columns: Mapping[str, int], picked: Mapping[str, int | None]) -> list[str]:
    """List the fields that have no column, and have not been asked about."""
    settled = {*columns, *picked}
    if columns.keys() & {"first_name", "last_name"}:
        settled.add("name")
    if picked.get("name") is None:  # a known heading says that it is the whole name
        settled.add("last_name")
    return [field for field in _TO_PICK if field not in settled]


def _students(
    rows: Sequence[tuple[int, list[str]]], width: int, columns: Mapping[str, int]
) -> tuple[dict[int, Listing], list[str]]:
    """Give the students by line, and the lines that are left out."""
    students, left_out = {}, []
    for line, row in rows:
        cells = _cells(line, row, width, columns)
        role, listing = cells.pop("role", ""), _listing(cells)
        if not re.search(r"\w", listing.title):
            continue
        if cause := _why_no_student(listing, role, columns):
            left_out.append(f"line {line} ({quote(listing.title)}) {cause}")
        else:
            students[line] = listing
        if len(students) > MAX_STUDENTS:
            raise InputError(f"A roster can have up to {MAX_STUDENTS:,} students.")
    if not students:
        raise InputError(
            "I cannot find any student's name, ID or email under that file's headings."
        )
    return students, left_out


def _excused(row: Sequence[str], assignments: Mapping[int, str]) -> list[str]:
    cells = ((index, cell) for index, cell in enumerate(row) if index in assignments)
    return [assignments[index] for index, cell in cells if cell.lower() in _NO_GRADE_WANTED]


def _table(text: str) -> tuple[int, list[str], list[tuple[int, list[str]]]]:
    """Find the header's line, the header and the rows below it, with any separator.

    The header is the early row with most headings that we know, or with none the first wide one.
    """

    def rank(line: int, row: list[str]) -> tuple[int, ...]:
        # A student's row can have a word such as Student, which is a heading too.
        known = len(_known_columns(row))
        known = 0 if known == 1 and any(map(_NO_HEADING.fullmatch, row)) else known
        return known, 0 if known else sum(map(bool, row)), -line, len(row)

    candidates = [
        (line, row, separator)
        for separator in _SEPARATORS
        for line, row in islice(_rows(text, separator), _TITLE_ROWS)
    ]
    start, header, separator = max(candidates, key=lambda each: rank(*each[:2]))
    rows = [(line, row) for line, row in _rows(text, separator) if line > start]
    if not _known_columns(header) and (len(rows) < 2 or any(map(_NO_HEADING.fullmatch, header))):
        raise InputError(
            "I cannot find headings in that file. Start it with a row such as "
            "`name,email,id,section`. It needs at least a name, an email or an ID."
        )
    if not rows or rows[-1][1] != [_END]:
        line = rows[-1][0] if rows else start
        raise InputError(f"Line {line} opens a quotation mark that is never closed.")
    return start, header, rows[:-1]


def _rows(text: str, separator: str) -> Rows:
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"I cannot read the file as a table from line {line}. Save it as CSV."
        ) from None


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
            f"In line {line}, {quote(text)} covers several rows, or is longer than {_LONGEST_CELL} "
            "characters. Is a quotation mark missing?"
        )
    text = _KEPT_AS_TEXT.sub(r"\1\2", _visible(text, "" if field in _IDS else JOINERS))
    if field.endswith("name"):
        return text
    if field in _IDS:
        text = text.strip(",; ")  # left over from a list
    if text.casefold() in _NOTHING or _ERROR.fullmatch(text):
        return ""
    if field in _IDS and _ROUNDED.fullmatch(text):
        raise InputError(
            f"In line {line}, a spreadsheet has rounded an ID to {quote(text)}. Send the file as "
            "it was downloaded, or format that column as text and type the IDs again."
        )
    if field in _IDS and (amount := _AS_AMOUNT.fullmatch(text)):
        return re.sub(r"\D", "", amount[1] or amount[2])
    if field == "section" and (number := _WHOLE_NUMBER.fullmatch(text)):
        return unicodedata.normalize("NFKC", number[1])
    return text


def _visible(text: str, kept: str = "") -> str:
    """Put text on one line, with no invisible character but those in `kept`."""
    letters = unicodedata.normalize("NFC", text)
    return " ".join(
        "".join(c for c in letters if c.isprintable() or c.isspace() or c in kept).split()
    )


def _listing(cells: dict[str, str]) -> Listing:
    halves = (cells.get("first_name", ""), cells.get("last_name", ""))
    return Listing(**cells | {"name": cells.get("name") or " ".join(halves).strip()})


def _why_no_student(listing: Listing, role: str, columns: Mapping[str, int]) -> str:
    if listing.canvas_id and listing.name in ("Student, Test", "Test Student"):
        return "is Canvas's test student"
    if any(map(_TOTAL.fullmatch, (listing.name, listing.number, listing.email))):
        return "is a total"
    if _STAFF.search(role) and "student" not in role.lower():
        return "is a member of staff"
    has_ids = listing.number or listing.login or listing.canvas_id or "@" in listing.email
    return "has no ID or email" if columns.keys() & set(_IDS) and not has_ids else ""


def _each_once(students: Mapping[int, Listing]) -> dict[int, Listing]:
    """Merge the rows of one student, since some systems write a row for each section."""
    kept: dict[int, Listing] = {}
    lines: dict[str, int] = {}
    for line, listing in students.items():
        if listing.email and "@" not in listing.email:
            raise InputError(
                f"In line {line}, {quote(listing.email)} is in the email column, but is not an "
                "email address. Is a cell missing?"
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
