"""The modules that a teacher's files import. The text is searched, since it may be newer Python."""

import re
from collections.abc import Collection, Iterable, Mapping

_IMPORT = re.compile(
    r"""
    ^ (?: try: | [ \t]* >>> )? [ \t]*
    (?: from \ + \.* (?P<package> [\w.]* ) \ + import \b
      (?P<members> \ * \( [\w,\s]* | [\w, ]* )
    | import \ + (?P<modules> [\w.]+ (?: (?: \ *,\ * | \ +as\ + ) [\w.]+ )* )   # import a, b as c
      [ \t]* (?: $ | [#;] ) )
    """,
    re.VERBOSE | re.MULTILINE,
)
_BY_CALL = re.compile(  # importlib.import_module("dice")
    r"""(?: import_module | run_module | importorskip | __import__ ) \( ["'] ([\w.]+) ["']""",
    re.VERBOSE,
)
_STRING = re.compile(
    r"""
    \# .* | \"{3} [\s\S]*? \"{3} | '{3} [\s\S]*? '{3}    # comments and docstrings are passed over
    | " ( (?: [^"\\\n] | \\. )*+ ) "? | ' ( (?: [^'\\\n] | \\. )*+ ) '?
    """,
    re.VERBOSE,
)
_JOINT = re.compile(  # the middle of "data" / "a.txt", or of os.path.join("..", "inputs")
    r"""["'] \)? \ ? / \ ? ["'] | (?: (?<= ["']src ) | (?<= ["']\.\. ) ) ["'] , \ ? ["']""",
    re.VERBOSE,
)
_SCRIPT = re.compile(r"(?<! [\w./-] ) ( [\w./-]+ ) \.py \b", re.VERBOSE)  # python3 -u ./dice.py
_AS_MODULE = re.compile(  # all of src.dice, or the end of python -m dice
    r"(?: ^ (?= [\w.]+ $ ) | -m \  ) ( [\w.]+ )", re.VERBOSE
)
_DEFINITION = re.compile(r"^(?:(?:def|class) +(\w+)|(\w+) *[:=])", re.MULTILINE)


def imported_by(source: str, paths: Collection[str]) -> list[str]:
    """List the dotted names that a file imports.

    A name from a folder in `paths` is a module too.
    """
    names = []
    for found in _IMPORT.finditer(source):
        package, listed = found["package"], found["modules"] or found["members"]
        parts = [part.split()[0] for part in listed.lstrip(" (").split(",") if part.strip()]
        if package and any(f"/{package.replace('.', '/')}/" in f"/{path}" for path in paths):
            within = [f"{package}.{part}" for part in parts]
            names += [name for name in within if path_of(name, paths)] or [package]
        else:
            names += [package] if package else parts
    return list(dict.fromkeys(names + _BY_CALL.findall(source)))


def strings_in(source: str) -> list[str]:
    """List a file's one-line strings, with the parts of a path joined."""
    found = _STRING.findall(_JOINT.sub("/", source))
    return [double or single for double, single in found if double or single]


def quoted_in(source: str, paths: Collection[str]) -> list[str]:
    """List the modules that a file names in strings: as `./dice.py`, or as `src.dice`."""
    folders = {"src", *(path.rpartition("/")[0] for path in paths if "/" in path)}
    stems = {path.removesuffix(".py").rpartition("/")[2] for path in paths}
    names = []
    for text in dict.fromkeys(strings_in(source)):
        for script in _SCRIPT.findall(text):
            folder, _, name = script.lstrip("./").rpartition("/")
            names.append(f"{folder.replace('/', '.')}.{name}" if folder in folders else name)
        for name in _AS_MODULE.findall(text):
            package, _, last = name.rpartition(".")
            if package == "src" or (last in stems and path_of(name, paths)):
                names.append(name)
    return list(dict.fromkeys(filter(None, names)))


def default_path(module: str) -> str:
    """Turn `src.dice` into `src/dice.py`."""
    return module.replace(".", "/") + ".py"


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


def is_named_in(statement: str, path: str) -> bool:
    """Check whether a statement names a file: as `cards.py`, as `` `cards` ``, or in an import."""
    if (name := names_of(path)[-1]) not in statement:
        return False
    name = re.escape(name)
    return bool(re.search(rf"\b{name}\.py|`{name}[`.]|(from|import) {name}\b", statement))


def defined_in(source: str) -> list[str]:
    """List the names of a file's functions, classes and constants."""
    return [function or constant for function, constant in _DEFINITION.findall(source)]
