"""Which modules a teacher's files import. The text is searched, since it may be newer Python."""

import re
from collections.abc import Iterable, Mapping

_IMPORT = re.compile(
    r"""
    ^ [ \t]* (?: from \ + \.* (?P<package> [\w.]* ) \ + import \b (?P<members> [\w, ]* )
    | import \ + (?P<modules> [\w.]+ (?: (?: \ *,\ * | \ +as\ + ) [\w.]+ )* )   # import a, b as c
      [ \t]* (?: $ | [#;] ) )
    """,
    re.VERBOSE | re.MULTILINE,
)
_DEFINITION = re.compile(r"^(?:(?:def|class) +(\w+)|(\w+) *[:=])", re.MULTILINE)


def imported_by(source: str) -> list[str]:
    """Their dotted names, in order."""
    names = []
    for found in _IMPORT.finditer(source):
        listed = found["package"] or found["modules"] or found["members"]
        names += [part.split()[0] for part in listed.split(",") if part.strip()]
    return list(dict.fromkeys(names))


def path_of(module: str, paths: Iterable[str]) -> str | None:
    """The file that the sandbox would import under this name."""
    place = "/" + module.replace(".", "/")
    endings = (f"{place}.py", f"{place}/__init__.py")
    return min((path for path in paths if f"/{path}".endswith(endings)), key=len, default=None)


def needed_by(sources: Iterable[str], files: Mapping[str, str]) -> list[str]:
    """The paths that the sources import, directly or by way of one another."""
    needed: list[str] = []
    unread = list(sources)
    while unread:
        for module in imported_by(unread.pop()):
            if (path := path_of(module, files)) and path not in needed:
                needed.append(path)
                unread.append(files[path])
    return needed


def defined_in(source: str) -> list[str]:
    """The names of its functions, classes and constants."""
    return [function or constant for function, constant in _DEFINITION.findall(source)]
