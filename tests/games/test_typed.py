import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.backgammon import read_match
from games.errors import InputError, quote
from games.tiles.reader import read_layout
from games.typed import decode, read_numbers
from tests.support.records import MATCH


@pytest.mark.parametrize("text", [
    "-2,0,5", "-2 0 5", "-2;0;5", "-2\n0\r\n5", "[-2, 0, 5,]", "(-2\t0 +5)", "Board=[-2,0,5];",
    "`-2 0 5`", "```-2 0 5```", "```matlab\nBoard = [-2 0 ...\n 5];\n```", "``` -2 0 5 ```",
    "\u22122 0 5", "\u20132\u00a00\u202f5", "\ufeff\u20142 0\u200b 5", "－２，０，５",
    "np.array([-2., 0., 5.])",
])  # fmt: skip
def test_numbers_as_people_type_them(text):
    assert read_numbers(text) == [-2, 0, 5]


@given(
    st.lists(st.integers(-99, 99)),
    st.sampled_from([",", ", ", " ", ";", "\n", "\u00a0"]),
    st.sampled_from(["{}", "[{}]", "`{}`", "b = [{}];", "```\n{}\n```"]),
)
def test_any_separator_in_any_wrapping(numbers, separator, wrapping):
    assert read_numbers(wrapping.format(separator.join(map(str, numbers)))) == numbers


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 x 3", "Entry 2, `x`, is not a whole number"),
        ("1 2.5", "Entry 2, `2.5`"),
        ("5² 1", "Entry 1"),
        ("9" * 5000, "far too large"),
        ("1 " * 5000, "limit is 6,000"),
    ],
    ids=range(5),
)
def test_mistakes_are_named_briefly(text, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read_numbers(text)
    assert len(str(raised.value)) < 100


@pytest.mark.parametrize("text", ["t = [1 5 7 9], north = 3", "north=3; t=[1,5,7,9];"])
def test_a_tile_pasted_with_its_north(text):
    assert read_layout(text) == [[(7, 9, 1, 5)]]
    with pytest.raises(InputError, match="given twice"):
        read_layout(text, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_files_in_any_encoding(encoding):
    assert decode("møte\r\n1\r2".encode(encoding)) == "møte\n1\n2"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("", "ascii"),
        ("8\n", "ascii"),
        ("1–5", "utf-8"),
        ("1–5", "utf-8-sig"),
        ('[White "xXИванXx"] 1. 11-15 *', "utf-8"),
        ("# 用for循环画board\nx = 1\n", "utf-8"),
        ("# ½ × ±\nx = 1\n", "cp1252"),
        ("# Jørgen é\nx = 10\n", "cp1252"),
        ('x = "█▀▄░"\n', "utf-16-be"),
        ("# -*- coding: cp1252 -*-\n# é\nx = 1\n", "utf-8"),
        ("#" * 79 + "\nDISCORD_TOKEN=a.b-c\n", "ascii"),
    ],
)
def test_short_files_and_files_full_of_signs(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@given(st.sampled_from(["[E", "# ", "##", "; "]), st.text(st.characters(exclude_categories=["C"])))
def test_unicode_is_never_taken_for_another_encoding(encoding, start, rest):
    assert decode((start + rest).encode(encoding)) == start + rest


@given(st.text(st.characters(codec="cp1252", exclude_categories=["C"])))
def test_nor_is_what_windows_saves(rest):
    assert decode(f"Søren {rest}".encode("cp1252")) == f"Søren {rest}"


@pytest.mark.parametrize("encoding", ["cp932", "gbk", "cp1251"])
@pytest.mark.parametrize("ending", ["", "\n"])
def test_a_name_in_another_code_page_costs_no_moves(encoding, ending):
    name = "Иван Ѓ" if encoding == "cp1251" else "高橋"
    text = decode((MATCH.replace("Åse *B*", name) + ending).encode(encoding))
    assert read_match(text).games == read_match(MATCH).games


@pytest.mark.parametrize(
    ("locale", "encoding", "name"),
    [
        ("pl", "cp1250", "Łukasz Wałęsa"),
        ("ru", "cp1251", "№ 1 Иван Петров"),
        ("de", "cp1252", "Jürgen Weiß"),
        ("el", "cp1253", "Νίκος"),
        ("tr", "cp1254", "Işıl Doğan"),
        ("lt", "cp1257", "Ąžuolas"),
        ("vi", "cp1258", "Đăng"),
        ("th", "cp874", "สมชาย"),
        ("ja", "shift_jis", "高橋"),
        ("ko", "cp949", "김민준"),
        ("zh-CN", "gbk", "张伟"),
        ("zh-TW", "big5", "許功"),
    ],
)
def test_a_locale_chooses_the_code_page_but_unicode_comes_first(locale, encoding, name):
    for text in (name, f"name\n{name}\n"):
        assert decode(text.encode(encoding), locale) == text
    for unicode in ("utf-8", "utf-8-sig", "utf-16"):
        assert decode(f"name\n{name}\n".encode(unicode), locale) == f"name\n{name}\n"


@pytest.mark.parametrize(("marks", "encoding"), [(2, "utf-8"), (1, "cp1252")])
def test_a_byte_order_mark_too_many(marks, encoding):
    assert decode("\ufeff".encode() * marks + "møte".encode(encoding)) == "møte"


def test_a_quote_cannot_leave_its_code_span():
    assert quote("`@everyone`\n# big") == "`'@everyone' # big`"
