"""Values come back from their JSON as they went in."""

import math
from dataclasses import dataclass, replace

import pytest

from bot.features.course.catalogue import read_brief, write_brief
from bot.storage.serializer import Stored, from_json, to_json
from classroom.brief import Brief, Example
from games.backgammon.board import Side


@dataclass(frozen=True)
class Note(Stored):
    side: Side
    by_move: dict[int, str]
    file: bytes = b""
    equity: float = 0


NOTE = Note(Side.RED, {12: "Åse", 3: "good"}, b"\xff\x00", 0.1)


@pytest.mark.parametrize(
    "note", [NOTE, replace(NOTE, by_move={1: "half an emoji \ud83d, and \0"}, equity=-math.inf)]
)
def test_a_value_keeps_its_types_and_its_order_in_text_that_any_database_takes(note):
    text = note.dump()
    assert text.isascii()
    assert text.isprintable()
    assert repr(Note.load(text)) == repr(note)


def test_a_field_with_a_default_needs_no_migration():
    assert Note.load('{"side": "Red", "by_move": {}}') == Note(Side.RED, {})


@pytest.mark.parametrize("text", ['{"side": "Blue", "by_move": {}}', '{"side": "Red"}', "[]"])
def test_another_shape_is_not_guessed_at(text):
    with pytest.raises(ValueError, match=r"Invalid|missing|Expected"):
        Note.load(text)


def test_a_file_comes_back_whole():
    assert from_json(to_json(bytes(range(256))), bytes) == bytes(range(256))


def test_an_examples_answer_keeps_its_python_types():
    answers = [(1, [2]), {3: {4}}, 10**30, math.inf, 1.0, None]
    examples = [Example("f()", answer) for answer in answers]
    brief = Brief(name="f", shape="function", summary="", statement="", examples=examples)
    assert repr(read_brief(write_brief(brief))) == repr(brief)
