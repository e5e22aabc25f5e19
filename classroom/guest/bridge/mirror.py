"""Keeps the two interpreters alike, so that the student's code feels what a test changes.

A test can change or measure only what it names. So the words in the teacher's files say which
modules, classes and settings to watch, and each message carries what has changed in those.
"""

import ast
import importlib
import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from io import IOBase
from logging import Logger, getLogger
from operator import is_
from types import ModuleType
from typing import Any
from unittest.mock import NonCallableMock

from ..machine import BUILT_IN
from . import plain
from .settings import SETTINGS

Watched = Mapping[str, Any]
"""What both sides watch. It has no word of the tests but names from modules that both have."""
Change = tuple[Any, ...]

_NEVER_COPIED = {  # these cross in another way, or would tell of the tests
    *("stdout", "stderr", "argv", "meta_path", "filters", "showwarning"),
    *("last_exc", "last_value", "last_type", "last_traceback"),
}
_LONGEST_SHARED = 1000  # every message looks through a shared container
_IDENTITY = re.compile(r"\b(is |assertIs(Not)?\(|id\()")  # spares most files the parser
_LOGGER = "the logger "
_ABSENT = object()
_MODULES = sys.modules


def to_watch(words: Collection[str], helpers: Collection[str]) -> Watched:
    """Choose what to watch for tests that have these words."""
    named = sys.stdlib_module_names.intersection(words)
    standard = (name for name in named if _MODULES.get(name, _ABSENT) is BUILT_IN.modules.get(name))
    modules = sorted({"builtins", "sys", *standard}.difference(plain.TOOLS))
    holders: dict[str, Any] = {}
    for name in (*modules, *helpers):
        with suppress(Exception):  # a helper's error is reported when a test imports it
            holders |= dict(_holders(name, importlib.import_module(name), words))
    changed, measured = (
        [name for name, s in SETTINGS.items() if any(w in words for w in getattr(s, by).split())]
        for by in ("changed_by", "measured_by")
    )
    return {
        "holders": {place: [n for n in vars(it) if n in words] for place, it in holders.items()},
        "modules": [*modules, *BUILT_IN.not_yet_imported] if "modules" in words else [],
        "changed": changed,
        "measured": measured,
    }


def asks_for_identity(source: str) -> bool:
    """Check whether a teacher's file may ask if two values are the same object."""
    if not _IDENTITY.search(source):
        return False
    try:
        return any(map(_compares_identity, ast.walk(ast.parse(source))))
    except SyntaxError:
        return ">>>" in source


def _compares_identity(node: ast.AST) -> bool:
    match node:
        case ast.Compare(_, [ast.Is() | ast.IsNot()], [other]) | ast.Call(
            ast.Attribute(attr="assertIs" | "assertIsNot"), [_, other, *_]
        ):
            return not isinstance(other, ast.Constant)
        case ast.Call(ast.Name("id")):
            return True
    return False


def _holders(place: str, holder: Any, words: Collection[str]) -> Iterator[tuple[str, Any]]:
    """List a module, and the modules and classes in it that are named too, such as `os:path`."""
    yield place, holder
    for name, member in list(vars(holder).items()):
        is_class = isinstance(member, type) and not member.__flags__ & plain.IMMUTABLE_TYPE
        is_part = isinstance(member, ModuleType) and (name == "path" or "." in member.__name__)
        if name in words and (is_class or is_part) and place.count(":") < 2:
            yield from _holders(f"{place}:{name}", member, words)


def _find(place: str) -> Any:
    if place.startswith(_LOGGER):
        return getLogger(place.removeprefix(_LOGGER))
    module, *names = place.split(":")
    holder = importlib.import_module(module)
    for name in names:
        holder = vars(holder)[name]
    return holder


def _standard_place(target: Any) -> str:
    """Name a standard module or class, or a logger, as `_find` wants it. Else give `""`."""
    if isinstance(target, Logger):
        return _LOGGER + target.name
    if issubclass(type(target), ModuleType):
        module, place = target.__name__, target.__name__
    elif isinstance(target, type) and "<" not in target.__qualname__:
        module, place = target.__module__, f"{target.__module__}:{target.__qualname__}"
    else:
        return ""
    package = module.partition(".")[0]
    is_standard = package in sys.stdlib_module_names and package not in plain.TOOLS
    return place if is_standard and BUILT_IN.modules.get(module) is _MODULES.get(module) else ""


class Mirror:
    """One side's record of what the other knows."""

    def __init__(self, watched: Watched, helpers: Collection[str], *, is_tests: bool) -> None:
        self.foreign: set[str] = set()
        """What the student's code has replaced, and the tests must not take over."""
        self._is_tests, self._helpers = is_tests, helpers
        self._named: dict[str, Collection[str]] = defaultdict(tuple, watched["holders"])
        self._holders: dict[str, Any] = {}
        self._originals: dict[str, dict[str, Any]] = {}
        self._known: dict[str, dict[str, Any]] = {}
        for place in watched["holders"]:
            self._watch(place)
        for name in BUILT_IN.not_yet_imported.intersection(watched["modules"]) - {*helpers}:
            if _MODULES.get(name) is BUILT_IN.modules[name]:  # so that an import of it shows
                del _MODULES[name]
        self._modules = {name: _MODULES.get(name, _ABSENT) for name in watched["modules"]}
        self._sent, self._taken = watched["changed"], watched["measured"]
        if not is_tests:
            self._sent, self._taken = self._taken, self._sent
        self._settings = {name: SETTINGS[name].read() for name in self._sent}
        if is_tests:
            self._share_the_helpers_containers()

    @property
    def modules(self) -> Collection[str]:
        """The modules in which a change on the tests' side takes effect on both."""
        return self._holders.keys() - {"builtins", "sys", "os"}

    def _watch(self, place: str) -> None:
        if place not in self._holders:
            holder = self._holders[place] = _find(place)
            self._originals[place], self._known[place] = dict(vars(holder)), dict(vars(holder))

    def expect_patch(self, target: Any, name: str) -> None:
        """Watch a target that the student's side has too, although no word may have named it."""
        if isinstance(target, NonCallableMock | IOBase) or target is sys.stdin:  # these are lent
            return
        holders = list(self._holders.items())
        places = [place for place, holder in holders if holder is target]
        places += filter(None, [_standard_place(target)])
        places += [
            f"{p}:{n}" for p, it in holders for n, each in vars(it).items() if each is target
        ]
        if places and hasattr(target, "__dict__"):
            self._watch(places[0])
            self._named[places[0]] = (*self._named[places[0]], name)

    def _share_the_helpers_containers(self) -> None:
        """Have the first message carry them. From then on they are kept in step as any other."""
        for place in filter(self._is_helper, self._holders):
            for name in self._named[place]:
                value = self._known[place][name]
                if type(value) in plain.CONTAINERS and len(value) <= _LONGEST_SHARED:
                    self._known[place][name] = self._originals[place][name] = None

    def _is_helper(self, place: str) -> bool:
        return place.partition(":")[0] in self._helpers

    def changes(self) -> tuple[Change, ...]:
        """List what has changed here since the last message."""
        found: list[Change] = []
        for place, holder in self._holders.items():
            members, known = vars(holder), self._known[place]
            if len(members) != len(known) or not all(map(is_, members.values(), known.values())):
                found += self._changed_members(place, dict(members), known)
        for name, known_module in self._modules.items():
            if (module := _MODULES.get(name, _ABSENT)) is not known_module:
                self._modules[name] = module
                found.append(("module", name, *_state(module, BUILT_IN.modules[name])))
        for name in self._sent:
            if (value := SETTINGS[name].read()) != self._settings[name]:
                self._settings[name] = value
                found.append(("setting", name, value))
        return tuple(found)

    def _changed_members(self, place: str, now: Any, known: Any) -> Iterator[Change]:
        self._known[place] = now
        for name in now.keys() | known.keys():
            value, is_named = now.get(name, _ABSENT), name in self._named[place]
            if self._is_tests:
                matters = (is_named or not name.startswith("_")) and name not in _NEVER_COPIED
            else:
                matters = is_named and name not in ("stdin", "argv", "filters")
            if matters and value is not known.get(name, _ABSENT):
                original = self._originals[place].get(name, _ABSENT)
                yield ("member", place, name, *_state(value, original))

    def apply(self, changes: Collection[Change]) -> None:
        """Take over the other side's changes. The student's side may have sent anything."""
        for change in changes:
            if type(change) is not tuple or any(type(word) is not str for word in change[:-1]):
                continue
            match change:
                case ("setting", name, value) if name in self._taken:
                    if self._is_tests and not plain.is_plain(value):
                        continue
                    SETTINGS[name].write(value)
                    self._settings[name] = SETTINGS[name].read()
                case ("module", name, state, value) if name in self._modules:
                    if not (self._is_tests and state == "set"):
                        self._modules[name] = _value(state, value, BUILT_IN.modules[name])
                        _put(_MODULES, name, self._modules[name])
                case ("member", place, name, state, value):
                    if not self._is_tests:
                        self._watch(place)
                    self._set(place, name, state, value)

    def _set(self, place: str, name: str, state: str, value: Any) -> None:
        holder, original = self._holders[place], self._originals[place].get(name, _ABSENT)
        value = _value(state, value, original)
        if self._is_tests and not self._is_variable(place, name, value):
            if original is not None and name in self._named[place]:
                note = self.foreign.discard if state == "restored" else self.foreign.add
                note(f"{place}:{name}".replace(":", "."))
            return
        if value is not _ABSENT:
            setattr(holder, name, value)
        elif name in vars(holder):
            delattr(holder, name)
        _put(self._known[place], name, value)

    def _is_variable(self, place: str, name: str, value: Any) -> bool:
        """Check for a helper's data that its own functions would change, such as a counter."""
        original = self._originals[place].get(name, _ABSENT)
        are_data = plain.is_plain(original) and plain.is_plain(value)
        return self._is_helper(place) and are_data and not (name.isupper() and original)


def _state(value: Any, original: Any) -> tuple[str, Any]:
    if value is original:
        return "restored", None
    return ("deleted", None) if value is _ABSENT else ("set", value)


def _value(state: str, value: Any, original: Any) -> Any:
    return {"restored": original, "deleted": _ABSENT}.get(state, value)


def _put(members: dict[str, Any], name: str, value: Any) -> None:
    if value is _ABSENT:
        members.pop(name, None)
    else:
        members[name] = value
