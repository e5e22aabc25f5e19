"""A teacher's challenge as the text in its row."""

import json
from dataclasses import asdict
from typing import Any

from bot.storage.json_format import Fields, JsonFormat
from classroom.brief import Brief, Example
from classroom.challenge import Case, function_brief
from classroom.exercises.exercise import Checks, Pair, Program, Suite
from classroom.grading import Own, Untyped
from classroom.guest.values import pack, unpack


def _fields(brief: Brief) -> Fields:
    examples = [{"given": each.given, "answer": pack(each.answer)} for each in brief.examples]
    return vars(brief) | {"examples": examples}


def _with_shape(old: Any) -> Fields:
    """Format 1 knew only function challenges, and held their parts."""
    examples = [Case(**case) for case in old.pop("examples")]
    return _fields(function_brief(**old, examples=examples))


_BRIEF = JsonFormat(upgrades=(_with_shape,))
_CHECKS = JsonFormat()


def write_brief(brief: Brief) -> str:
    """For the column `brief`."""
    return _BRIEF.write(_fields(brief))


def read_brief(text: str) -> Brief:
    """Undo `write_brief`, of this release or an earlier one."""
    fields = _BRIEF.read(text)
    examples = [Example(each["given"], unpack(each["answer"])) for each in fields.pop("examples")]
    return Brief(**fields, examples=examples)


def write_source(own: str | Checks) -> str:
    """For the column `source`. A one-file challenge is stored as it was written."""
    return own if isinstance(own, str) else _CHECKS.write(asdict(own))


def read_source(text: str, brief: str) -> Own:
    """Undo `write_source`. `brief` is the text in that column."""
    if "shape" not in json.loads(brief):
        return Untyped(text)
    if (shape := read_brief(brief).shape) == "function":
        return text
    fields = _CHECKS.read(text)
    if shape == "tests":
        return Suite(**fields)
    return Program([Pair(**pair) for pair in fields.pop("pairs")], **fields)
