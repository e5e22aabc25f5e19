"""Zips as people make them."""

import io
import zipfile

import pytest

from bot.core.spreadsheet import zip_bytes
from games.errors import InputError
from games.zips import MOST_BYTES, Member, members


def test_folders_and_clutter_are_no_files():
    files = {"b\\2.mat": "two", "a/": "", "a/1.mat": "one", "__MACOSX/a/._1.mat": "x"}
    files |= {"a/.DS_Store": "x", "desktop.ini": "x"}
    found = members(zip_bytes(files), "cp1252")
    assert found == [Member("a/1.mat", b"one"), Member("b/2.mat", b"two")]


@pytest.mark.parametrize(
    ("name", "encoding", "page"),
    [
        ("Иван", "cp866", "cp1251"),
        ("Åse", "cp850", "cp1252"),
        ("望月", "cp932", "cp932"),
        ("Иван", "utf-8", "cp1252"),
    ],
)
def test_a_name_with_no_flag_for_its_encoding(name, encoding, page):
    raw = name.encode(encoding)
    content = zip_bytes({"Q" * len(raw): "text"}).replace(b"Q" * len(raw), raw)
    assert members(content, page) == [Member(name, b"text")]


def test_a_file_that_cannot_be_unpacked_costs_no_other():
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        archive.writestr("broken", "to be damaged")
        archive.writestr("good", "text")
        archive.writestr("locked", "secret")
        archive.getinfo("locked").flag_bits |= 1
        archive.writestr("odd", "text", zipfile.ZIP_BZIP2)
    broken, good, locked, odd = members(output.getvalue().replace(b"to be", b"is so"), "cp1252")
    assert good == Member("good", b"text")
    assert ("damaged" in broken.fault, "password" in locked.fault) == (True, True)
    assert "Deflate" in odd.fault


def test_a_file_that_hides_its_size_is_not_unpacked():
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("bomb", bytes(10**6))
        archive.getinfo("bomb").file_size = 10
    assert members(output.getvalue(), "cp1252") == [
        Member("bomb", fault="It is damaged inside the zip.")
    ]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zip_bytes({"bomb": bytes(MOST_BYTES + 1)}), "too large when it is unpacked"),
        (lambda: zip_bytes(dict.fromkeys(map(str, range(201)), "")), "201 files"),
        (lambda: zip_bytes({"a": "text"})[:-30], "damaged"),
    ],
    ids=["bomb", "many", "cut"],
)
def test_a_whole_zip_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        members(make(), "cp1252")
