"""Answers from another language, as JSON, which has fewer types than Python."""

import json
from typing import Any

from classroom.guest.values import is_shallow
from games.errors import InputError

_COLLECTIONS = (list, tuple, set, frozenset)


def read_answers(text: str) -> list[Any]:
    """Read the list in `{"answers": [...]}`, or a bare list. Raises `InputError` for other text."""
    try:
        answers = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"The JSON has an error in line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except (ValueError, RecursionError):
        raise InputError(
            "The JSON has a number that is too long, or has too many lists inside lists."
        ) from None
    if isinstance(answers, dict) and "answers" in answers:
        answers = _as_list(answers["answers"])
    if not isinstance(answers, list) or not is_shallow(answers):
        raise InputError('The JSON must be `{"answers": [...]}`, with one answer for each case.')
    return answers


def as_json(value: Any) -> Any:
    """Turn tuples and sets into lists, and keys into strings."""
    if isinstance(value, dict):
        return {_key(key): as_json(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        value = sorted(value, key=repr)
    return [as_json(item) for item in value] if isinstance(value, list | tuple) else value


def as_meant(answer: Any, expected: Any) -> Any:
    """Restore the types of `expected` that an answer has lost in JSON or in Octave."""
    if answer == [] and (expected is None or expected in ("", {})):  # Octave's one empty value
        return expected
    if isinstance(expected, dict) and isinstance(answer, dict):
        keys = {_key(key): key for key in expected}
        meant = ((keys.get(key, key), item) for key, item in answer.items())
        return {key: as_meant(item, expected.get(key, item)) for key, item in meant}
    if not isinstance(expected, _COLLECTIONS) or (answer is None and list(expected) != [None]):
        return answer
    # Octave writes a list of one item as that item.
    if len(expected) == 1 and not (isinstance(answer, list) and len(answer) == 1):
        (item,) = expected
        if not isinstance(answer, list) or (answer and isinstance(item, _COLLECTIONS)):
            answer = [answer]
    if not isinstance(answer, list):
        return answer
    if isinstance(expected, set | frozenset):
        return {_hashable(item) for item in answer}
    return [*map(as_meant, answer, expected), *answer[len(expected) :]]


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _key(key: Any) -> str:
    return key if isinstance(key, str) else json.dumps(as_json(key), separators=(",", ":"))


def _hashable(item: Any) -> Any:
    if isinstance(item, dict):
        return repr(item)
    return tuple(map(_hashable, item)) if isinstance(item, list) else item
