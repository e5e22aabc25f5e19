"""The arguments and answers of a function challenge, as JSON that keeps their types."""

from typing import Any

_COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset}


def pack(value: Any) -> Any:
    """Turn `(1, 2)` into `{"tuple": [1, 2]}`. Raises `TypeError` for an unsupported type."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, list):
        return [pack(item) for item in value]
    if isinstance(value, dict):
        return {"dict": [[pack(key), pack(item)] for key, item in value.items()]}
    for name, kind in _COLLECTIONS.items():
        if isinstance(value, kind):
            return {name: [pack(item) for item in value]}
    raise TypeError(
        f"a value is a {type(value).__name__}. Use only numbers, strings, True, False, None, "
        "lists, tuples, sets and dictionaries."
    )


def unpack(packed: Any) -> Any:
    """Undo `pack`. It builds no other type, whatever it is given."""
    if isinstance(packed, list):
        return [unpack(item) for item in packed]
    if not isinstance(packed, dict):
        return packed
    ((name, items),) = packed.items()
    return (dict if name == "dict" else _COLLECTIONS[name])(map(unpack, items))


def is_shallow(value: Any, depth: int = 20) -> bool:
    """Check that a value is not nested so deeply that it would overflow the host's stack."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if not isinstance(value, list | tuple | set | frozenset):
        return True
    return depth > 0 and all(is_shallow(item, depth - 1) for item in value)
