"""Rosters as they are exported, typed and saved."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.course.roster import same_students
from bot.features.course.roster_file import (
    Listing,
    WhichColumnError,
    match_key,
    read_roster,
    section_names,
)
from games.errors import InputError, quote
from tests.support.classes import CANVAS, MOODLE

BY_HAND = "name,email,id,section\nAnn Arden,ann@example.org,00451,A\nBob Bröst,,00452,B\n"


def students(text, encoding="utf-8"):
    return list(read_roster(text.encode(encoding)).students.values())


def test_canvas():
    sheet = read_roster(CANVAS.encode())
    assert list(sheet.students) == [3, 4, 5]
    assert sheet.students[3] == Listing(
        name="Arden, Ann", number="00451", login="ann@example.org", canvas_id="11", section="Lab A"
    )
    assert sheet.students[3].join_keys == {"451", "ann@example.org"}
    assert sheet.left_out == ["line 6 (`Student, Test`) is Canvas's test student"]
    assert sheet.assignments == ["Die (1234)"]


@pytest.mark.parametrize("text", [MOODLE, MOODLE.replace("Last name", "Surname")])
def test_moodle(text):
    ann, _, cy = students(text)
    assert (ann.name, ann.last_name, ann.number) == ("Ann Arden", "Arden", "00451")
    assert (ann.is_in("lab b"), cy.is_in("lab b")) == (False, True)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (BY_HAND, "utf-8-sig"),
        (BY_HAND.replace(",", ";").replace("\n", "\r\n"), "cp1252"),
        (BY_HAND.replace(",", "\t"), "utf-16"),
        ("sep=;\n" + BY_HAND.replace(",", ";"), "utf-8"),
        ("Class,9b\n,,,\n" + BY_HAND.replace("\n", "\n,,,\n") + "Total: 2\n", "utf-8"),
        (BY_HAND.replace(",", " , ").replace("\n", ",,\n"), "utf-8"),
        (BY_HAND.replace("name,email,id", "Student Name,E-Mail,Student #"), "utf-8"),
        (BY_HAND.replace("00451", '"=""00451"""').replace("00452", "'00452"), "utf-8"),
        (BY_HAND.replace(",,", ",n/a,").replace("Ann Arden", "Ann\u00a0Arden\u200b"), "utf-8"),
        (BY_HAND.replace(",,", ",#REF!,"), "utf-8"),
        (BY_HAND.replace(",,", ",NaN,"), "utf-8"),
        (BY_HAND + BY_HAND, "utf-8"),
    ],
    ids=range(12),
)
def test_a_file_as_a_spreadsheet_saves_it(text, encoding):
    assert students(text, encoding) == [
        Listing(name="Ann Arden", email="ann@example.org", number="00451", section="A"),
        Listing(name="Bob Bröst", number="00452", section="B"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann,ann@example.org\n", "cannot find headings"),
        ("", "cannot find headings"),
        ("name,id\n", "cannot find any student"),
        ("PK\x03\x04", "save it as"),
        ("name,id,ID\nAnn,1,2", "Two columns have the heading `id`"),
        ("name,id\nArden, Ann,1", "Line 2 has more cells"),
        ("name,email,id\nAnn,ann@example.org,1\nBob,2,B", "line 3, `2` is in the email"),
        ("name,id\nAnn,1.23457E+11", "line 2, a spreadsheet has rounded"),
        ("name,id\nAnn,007\nBob,7", "Lines 2 and 3, `Ann` and `Bob`, have the same ID"),
        ("name\nAnn\nann", "same name"),
        ('name,id,note\nAnn,1,"late\nBob,2,', "Line 2 opens a quotation mark"),
        ('name,id\n"Ann,1\n"Bob,2', "quotation mark missing"),
        ("id\n" + "\n".join(map(str, range(2001))), "up to 2,000"),
    ],
    ids=range(13),
)
def test_an_unclear_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        students(text)


@pytest.mark.parametrize(
    "headings",
    [
        "Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Gruppen",
        "Vorname,Name,Matrikelnummer,E-Mail,Gruppe",
        "Prénom,Nom de famille,Numéro d\u2019identification,Adresse de courriel,Groupes",
        "PRENOM,Nom,Matricule,Email,Groupe",
        "Nombre,Apellido(s),Número de ID,Dirección de correo,Grupos",
        "Nome,Sobrenome,Número de identificação,Endereço de email,Grupos",
        "Nome,Cognome,Codice identificativo,Indirizzo email,Gruppi",
        "Imię,Nazwisko,Numer ID,E-mail,Grupy",
        "ADI,SOYADI,ID numarası,E-posta adresi,Gruplar",
        "Имя,Фамилия,Индивидуальный номер,Адрес электронной почты,Группы",
        "名,姓,IDナンバー,メールアドレス,グループ",
        "이름,성,학번,이메일 주소,그룹",
    ],
)
def test_headings_in_other_languages(headings):
    (ann,) = students(f"{headings}\nAnn,Arden,451,ann@example.org,A")
    assert (ann.first_name, ann.last_name) == ("Ann", "Arden")
    assert (ann.number, ann.email, ann.section) == ("451", "ann@example.org", "A")


def test_a_whole_name_in_another_language():
    sheet = read_roster("姓名,学号,邮箱,备注\n张伟,2301,z@example.org,好".encode("gbk"), "gbk")
    assert sheet.students == {2: Listing(name="张伟", number="2301", email="z@example.org")}
    assert sheet.ignored == ["备注"]


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("Nafn;Email\nAnna;anna@example.org", "name"),
        ("name,Kennitala\nAnna,451", "number"),
        ("Bekkur 9b\n\nNafn;Netfang;Hlutverk\nAnna;anna@example.org;Student", "name"),
    ],
)
def test_a_name_or_the_only_id_is_never_dropped_unasked(text, field):
    with pytest.raises(WhichColumnError) as asked:
        students(text)
    assert asked.value.field == field


@pytest.mark.parametrize(
    ("cell", "stored", "typed"),
    [
        ("12.345.678", "12.345.678", "12345678"),
        ("123.456.789-09", "123.456.789-09", "12345678909"),
        ("12 345 678", "12 345 678", "12.345.678"),
        ("1,234,567.00", "1234567", "1234567"),
        ("1.234.567,00", "1234567", "1234567"),
        ("451.0", "451", "451"),
        ("2301;", "2301", "2301"),
        ("\u0661\u0662\u0663", "\u0661\u0662\u0663", "123"),
        ("s123", "s123", "S\u06f1\u06f2\u06f3"),
    ],
)
def test_an_id_is_kept_as_the_gradebook_has_it_and_joins_as_it_is_typed(cell, stored, typed):
    (student,) = students(f'name,id\nAnn,"{cell}"')
    assert student.number == stored
    assert student.join_keys == {match_key(typed)}


@pytest.mark.parametrize("separator", ";,\t|")
def test_one_column_with_a_separator_after_it(separator):
    assert students(f"name{separator}\nAnn{separator}") == [Listing(name="Ann")]
    assert students(f"id{separator}\n2301{separator}") == [Listing(number="2301")]


def test_a_joiner_is_part_of_a_name():
    name = "علی\u200cرضا"
    assert students(f"name,id\n{name},1\u200c") == [Listing(name=name, number="1")]
    assert quote(name) == f"`{name}`"


def test_a_total_is_no_student():
    assert [each.name for each in students("id,name\n1,Sum\nTotal,1\n```")] == ["Sum"]


def test_a_student_with_a_row_for_each_section_is_one_student():
    (ann,) = students("id,section,role\n1,Lecture,Student\n1,Lab,Student\n2,Lab,Teacher")
    assert ann.section == "Lecture, Lab"


@pytest.mark.parametrize("role", ["Teaching Assistant", "TA", "Professor", "Tutor"])
def test_staff_are_no_students(role):
    assert [each.number for each in students(f"id,role\n1,Student\n2,{role}")] == ["1"]


@pytest.mark.parametrize(
    ("texts", "names"),
    [
        (["Lab A", "Lab A and Lab C"], ["Lab A", "Lab C"]),
        (["Kurs A", "Kurs A und Kurs C"], ["Kurs A", "Kurs C"]),
        (["Data and Code", "Monday, 9am", ""], ["Data and Code", "Monday, 9am"]),
    ],
)
def test_sections_are_split_only_where_they_are_lists(texts, names):
    assert section_names(Listing(section=text) for text in texts) == names


@given(
    names=st.lists(
        st.from_regex(r"""Z[a-zé高,;|"' ]{0,8}z""", fullmatch=True), min_size=1, max_size=5
    ),
    order=st.permutations(["name", "id", "email", "notes"]),
    separator=st.sampled_from(",;\t"),
)
def test_what_a_spreadsheet_writes_is_read_back(names, order, separator):
    rows = [
        {
            "name": " ".join(name.split()),
            "id": f"0{n}",
            "email": f"{n}@example.org",
            "notes": "a\nb",
        }
        for n, name in enumerate(names)
    ]
    writer = csv.DictWriter(text := io.StringIO(), order, delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    assert [(s.name, s.number, s.email) for s in students(text.getvalue())] == [
        (row["name"], row["id"], row["email"]) for row in rows
    ]


def test_a_new_file_finds_its_students_by_name_or_by_any_id():
    old = {
        1: Listing(name="Ann", number="007"),
        2: Listing(name="Bob", login="b@example.org"),
        3: Listing(name="Cole, Cy"),
        4: Listing(name="Di", number="4"),
    }
    new = {
        10: Listing(name="Di", number="5"),
        11: Listing(name="Cy Cole", number="3"),
        12: Listing(name="Robert", email="B@example.org"),
        13: Listing(name="Ann", number="7"),
    }
    assert same_students(old, new) == {10: 4, 11: 3, 12: 2, 13: 1}
    assert same_students(old, new, different={(10, 4)}) == {11: 3, 12: 2, 13: 1}


def test_a_sections_number_is_the_same_however_it_is_saved():
    text = "id,section\n1,2\n2,2.0\n3,２\n4,002\n5,2.1"
    assert [each.section for each in students(text)] == ["2", "2", "2", "002", "2.1"]


def test_moodles_grade_items_may_have_wide_brackets():
    assert read_roster("姓名,学号,作业: die（实数）\n王伟,2301,-".encode()).has_items
