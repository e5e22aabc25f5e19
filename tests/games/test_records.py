"""A file is known by its content."""

import gzip
import io
import zipfile

import pytest
from PIL import Image

from games import InputError
from games.backgammon import read_match, read_position
from games.records import Format, identify
from tests.support import xg
from tests.support.records import ANALYSIS, GNUBG_DIAGRAM, MATCH, SGF_MATCH, XG_DIAGRAM, case


def image(kind):
    output = io.BytesIO()
    Image.new("RGB", (4, 4)).save(output, kind)
    return output.getvalue()


def zipped():
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr("match.mat", MATCH)
    return output.getvalue()


def test_files_of_games():
    matches = (MATCH.encode(), SGF_MATCH.encode(), xg.xg_file(xg.match_records(read_match(MATCH))))
    assert set(map(identify, matches)) == {Format.BACKGAMMON_MATCH}
    assert identify(b'[Event "a"]{\nGame 1\n} 1. 11-15 *') is Format.PDN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        ANALYSIS,
        GNUBG_DIAGRAM,
        XG_DIAGRAM,
        case("snowie-position.txt"),
        "white: 6(3) red: 4",
        "[0" + ",0" * 27 + "]",
    ],
    ids=range(6),
)
def test_a_text_file_holds_whatever_can_be_pasted(text, encoding):
    assert identify(text.replace("\n", "\r\n").encode(encoding)).position == read_position(text)


def test_an_export_longer_than_a_paste_keeps_its_note():
    note = "A long story. " * 1000
    saved = identify(ANALYSIS.replace("Split,", note).encode())
    assert (len(saved.plays), saved.comment[: len(note)]) == (3, note)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *(
            (image(kind), "an image.*paste")
            for kind in ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
        ),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "an image"),
        (
            b'{"format":"BGF","version":"1.0","compress":true}\n' + gzip.compress(b":)"),
            "BGBlitz.*export",
        ),
        (zipped(), "an archive. Unpack"),
        (bytes(range(256)), "not a text file"),
        (b"", "no match file.*no backgammon position"),
        (b"XGID=-b----E-C---eE", "board has 14 cells"),
        (ANALYSIS.encode() * 100, "too long for one position"),
    ],
    ids=range(13),
)
def test_anything_else_is_named(content, cause):
    with pytest.raises(InputError, match=cause):
        identify(content)
