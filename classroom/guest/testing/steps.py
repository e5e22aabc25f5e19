"""What a test did with the student's code, written as lines that the student could run."""

import re
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from ..bridge.handles import COMPARISONS, SIGNS, Handle, Twin
from ..bridge.plain import CONTAINERS

_MOST_LINES = 8
_LONGEST_VALUE = 300
_ADDRESS = re.compile(
    r"""
    < (?: function\ )? (?: [\w<>]+ \. )* <? (\w+) >?    # <function Test.test_a.<locals>.<lambda>
    (?: \ object )? \ at\ 0x[0-9a-f]+ >                 #  at 0x12ab>
    """,
    re.VERBOSE,
)
_TEMPLATES = {
    "__getitem__": "{0}[{1}]",
    "__setitem__": "{0}[{1}] = {2}",
    "__delitem__": "del {0}[{1}]",
    "__contains__": "{1} in {0}",
    "__neg__": "-{0}",
    "__pos__": "+{0}",
    "__invert__": "~{0}",
    **{name: f"{{0}} {sign} {{1}}" for name, sign in COMPARISONS.items()},
    **{f"__{name}__": f"{{0}} {sign} {{1}}" for name, sign in SIGNS.items()},
    **{f"__r{name}__": f"{{1}} {sign} {{0}}" for name, sign in SIGNS.items()},
    **{f"__i{name}__": f"{{0}} {sign}= {{1}}" for name, sign in SIGNS.items()},
}
_IN_PASSING = ("hash", "dir", "as plain", "__repr__", "__str__", "__format__", "__bool__")
_READING = ("getattr", "__getitem__", "__len__", *COMPARISONS, *_IN_PASSING)


@dataclass
class Step:
    """One call, or one look at an attribute."""

    text: str
    action: str
    arguments: tuple[Any, ...]
    result: Any = None
    has_ended: bool = False


class Steps:
    """The steps of the test that is running."""

    def __init__(self) -> None:
        self.is_writing = False
        """Handles must then give their names for a `repr`, and not ask the student."""
        self._steps: list[Step] = []
        self._names: dict[int, str] = {}
        self._variables: set[str] = set()

    def clear(self) -> None:
        """Forget all steps, for a new test."""
        self._steps, self._variables = [], set()

    def name_of(self, stand_in: Any) -> str:
        """Name an object, such as `cup` or `cup.roll`. A module has no name."""
        if isinstance(stand_in, Twin):
            return str(stand_in.__name__)
        return self._names.get(id(stand_in)) or _variable(stand_in)

    def begin(self, stand_in: Any, action: str, arguments: Any, keywords: Any) -> Step:
        """Write the step down now, since it may change its arguments."""
        name = self.name_of(stand_in)
        values = [self._written(value) for value in arguments]
        if action == "__call__":
            values += [f"{key}={self._written(value)}" for key, value in keywords.items()]
            text = f"{name}({', '.join(values)})"
        elif action in ("getattr", "setattr"):
            place = f"{name}.{arguments[0]}".removeprefix(f"{ModuleType.__name__}.")
            text = " = ".join([place, *values[1:]])
        elif action in _TEMPLATES:
            text = _TEMPLATES[action].format(name, *values)
        else:
            text = f"{action.strip('_')}({name})"
        step = Step(text, action, arguments)
        self._steps.append(step)
        return step

    def end(self, step: Step, result: Any) -> None:
        """Keep its result. An object gets a name, by which later steps speak of it."""
        step.result, step.has_ended = result, True
        if not isinstance(result, Handle):
            return
        if step.action in _READING:
            if self._names.get(id(result)) not in self._variables:
                self._names[id(result)] = step.text
        elif id(result) not in self._names:
            stem = _variable(result)
            taken = len([name for name in self._variables if name.rstrip("0123456789") == stem])
            name = self._names[id(result)] = f"{stem}{taken + 1 if taken else ''}"
            self._variables.add(name)
            step.text = f"{name} = {step.text}"

    def that_gave(self, value: Any) -> Step | None:
        """Find the latest step whose result is this very object."""
        return next((s for s in reversed(self._steps) if s.has_ended and s.result is value), None)

    def has_touched(self, value: Any) -> bool:
        """Check whether a value came from the student's code, or was lent to it."""
        lent = (argument for step in self._steps for argument in step.arguments)
        is_lent = type(value) in CONTAINERS and any(argument is value for argument in lent)
        return is_lent or bool(self.that_gave(value))

    def last(self) -> Step | None:
        """Find the latest step that failed, or that did more than read a value for a message."""
        steps = reversed(self._steps)
        return next((s for s in steps if s.action not in _IN_PASSING or not s.has_ended), None)

    def leading_to(self, final: Step | None) -> str:
        """List the earlier steps that made or changed a step's objects, and then that step."""
        lines: list[str] = []
        needed: set[str] = set()
        for step in reversed(self._steps):
            used = self._variables.intersection(re.findall(r"\w+", step.text))
            is_for_effect = not used and step.has_ended and step.result is None
            matters = lines and step.action not in _READING and (used & needed or is_for_effect)
            if matters or step is final:
                lines.insert(0, step.text)
                needed |= used
        if len(lines) > _MOST_LINES:
            lines[2 : 3 - _MOST_LINES] = ["…"]
        return "\n".join(lines)

    def _written(self, value: Any) -> str:
        self.is_writing = True
        try:
            text = value.__name__ if isinstance(value, type) else repr(value)
        finally:
            self.is_writing = False
        if len(text) > _LONGEST_VALUE:
            text = text[:_LONGEST_VALUE] + "…"
        return _ADDRESS.sub(r"<\1>", text)


def _variable(stand_in: Any) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", type(stand_in).__name__).lower()
