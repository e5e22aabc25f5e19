"""The modules that a teacher's files import. The text is searched, since it may be newer Python."""

import re
import sys
from collections.abc import Collection, Iterable, Mapping

from classroom.exercises import layout
from games.counts import some
from games.errors import InputError, quote

_LIBRARIES = """freezegun gradescope_utils hypothesis matplotlib mock nose numpy pandas
parameterized pytest requests scipy timeout_decorator""".split()  # noqa: SIM905
_IMPORT = re.compile(
    r"""
    ^ (?: try: )? [ \t]*
    (?: from \ + \.* (?P<package> [\w.]* ) \ + import \b (?P<members> [\w, ]* )
    | import \ + (?P<modules> [\w.]+ (?: (?: \ *,\ * | \ +as\ + ) [\w.]+ )* )   # import a, b as c
      [ \t]* (?: $ | [#;] ) )
    """,
    re.VERBOSE | re.MULTILINE,
)
_BY_CALL = re.compile(r"""import_module\(["']([\w.]+)["']""")  # importlib.import_module("dice")
_DEFINITION = re.compile(r"^(?:(?:def|class) +(\w+)|(\w+) *[:=])", re.MULTILINE)


def imported_by(source: str, paths: Collection[str]) -> list[str]:
    """List the dotted names that a file imports.

    A name from a folder in `paths` is a module too.
    """
    names = []
    for found in _IMPORT.finditer(source):
        package, listed = found["package"], found["modules"] or found["members"]
        parts = [part.split()[0] for part in listed.split(",") if part.strip()]
        if package and any(f"/{package.replace('.', '/')}/" in f"/{path}" for path in paths):
            within = [f"{package}.{part}" for part in parts]
            names += [name for name in within if path_of(name, paths)] or [package]
        else:
            names += [package] if package else parts
    return list(dict.fromkeys(names))


def names_of(path: str) -> list[str]:
    """List the names under which a file can be imported: `cards` and `src.cards`."""
    parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
    return [".".join(parts[start:]) for start in range(len(parts))]


def path_of(module: str, paths: Iterable[str]) -> str | None:
    """Find the file that the sandbox would import under this name."""
    place = "/" + module.replace(".", "/")
    endings = (f"{place}.py", f"{place}/__init__.py")
    return min((path for path in paths if f"/{path}".endswith(endings)), key=len, default=None)


def needed_by(sources: Iterable[str], files: Mapping[str, str]) -> list[str]:
    """List the paths that the sources import, directly or through other files."""
    needed: list[str] = []
    unread = list(sources)
    while unread:
        for module in imported_by(unread.pop(), files):
            if (path := path_of(module, files)) and path not in needed:
                needed.append(path)
                unread.append(files[path])
    return needed


def student_module(tests: Iterable[str], paths: Collection[str], statement: str) -> str:
    """Find the module that students write. Raises `InputError` if the tests leave that unclear."""
    source = "\n".join(tests)
    imported = imported_by(source, paths) + _BY_CALL.findall(source)
    known = {*sys.stdlib_module_names, *_LIBRARIES}
    found = {name: path_of(name, paths) for name in imported if name.split(".")[0] not in known}
    versions = [name for name in found if name.split(".")[-1] in ("solution", "starter")]
    missing = [name for name, path in found.items() if not path]
    present = [name for name, path in found.items() if path and not layout.is_test_file(path)]
    candidates = versions or missing or present
    if not versions and (len(candidates) > 1 or not layout.version_among(paths, "solution")):
        candidates = [*missing, *present]  # a missing one may be a library
        named = [name for name in candidates if is_named_in(statement, name.replace(".", "/"))]
        if len(named) == 1:
            return named[0]
    if len(candidates) != 1:
        among = f": {some([quote(name) for name in candidates])}" if candidates else ""
        raise InputError(
            f"I cannot tell which module students write{among}. The tests should import it as "
            "`solution`, and import no other version of it."
        )
    return candidates[0]


def is_named_in(statement: str, path: str) -> bool:
    """Check whether a statement names a file: as `cards.py`, as `` `cards` ``, or in an import."""
    name = re.escape(names_of(path)[-1])
    return bool(re.search(rf"\b{name}\.py|`{name}[`.]|(from|import) {name}\b", statement))


def defined_in(source: str) -> list[str]:
    """List the names of a file's functions, classes and constants."""
    return [function or constant for function, constant in _DEFINITION.findall(source)]
