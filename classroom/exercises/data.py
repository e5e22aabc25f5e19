"""An exercise's data files: which are kept for the tests, and which are given to students."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from classroom import limits
from classroom.exercises import imports, layout
from classroom.exercises.archive import Files
from classroom.exercises.folder import Folder
from games.errors import InputError, quote
from games.typed import decode

_SMALLEST = 1000  # bytes that a file counts for at least, which limits their number too
_LARGEST_ATTACHMENT = 200_000
_UPWARDS = re.compile(r"\.\./ [\w./-]+", re.VERBOSE)  # ../inputs/fox.txt
_WORD = re.compile(r"[\w-]+ (?: \. [\w-]+ )*", re.VERBOSE)  # sonnet-29.txt


def data_files(folder: Folder, code: Mapping[str, str]) -> Files:
    """Pick the files that `code`, which is by path, may open.

    Raises `InputError` if the files that it names are too large. Any others are left out then.
    """
    strings = "\n".join(text for source in code.values() for text in imports.strings_in(source))
    words = set(_WORD.findall(strings))
    files = folder.files | _beside(folder, code)
    files.pop(layout.statement_among(folder.paths) or "", None)

    def is_wanted(path: PurePosixPath) -> bool:
        if path.name in words or not layout.is_for_readers(str(path)):
            return True
        return "solution" not in str(path).lower() and f"*{path.suffix}" in strings

    paths = [path for path in map(PurePosixPath, filter(layout.is_data, files)) if is_wanted(path)]
    kept, room = {}, limits.DATA_BYTES
    for path in sorted(paths, key=lambda path: (path.name not in words, len(files[str(path)]))):
        room -= max(len(files[str(path)]), _SMALLEST)
        if room >= 0:
            kept[str(path)] = files[str(path)]
        elif path.name in words or path.parent.name in words:
            raise InputError(
                f"With {quote(path, 60)}, its data files are over "
                f"{limits.DATA_BYTES // 10**6} MB in total."
            )
    return dict(sorted(kept.items()))


def _beside(folder: Folder, code: Mapping[str, str]) -> Files:
    """Find the files that code names as `../inputs`, from the working folder or from its own."""
    named = (
        posixpath.normpath(posixpath.join(start, place))
        for path, source in code.items()
        for place in _UPWARDS.findall("\n".join(imports.strings_in(source)))
        for start in ("", posixpath.dirname(path))
    )
    starts = tuple({f"{place}/" for place in named if place.startswith("../")})
    around = folder.beside() if starts else {}
    return {f"../{path}": around[path] for path in around if f"../{path}/".startswith(starts)}


def named_for_students(paths: Iterable[str], text: str) -> list[str]:
    """List the data files that a statement or a starter names, except any that give answers."""
    words = set(_WORD.findall(text))

    def is_named(name: str) -> bool:  # a name without a dot may be just a word
        return name in words if "." in name else any(q + name + q in text for q in "`'\"")

    named = [p for p in paths if is_named(posixpath.basename(p)) and not layout.gives_answers(p)]
    copies = Counter(map(posixpath.basename, named))
    # The tests may have other content under the same name.
    return [
        path
        for path in named
        if copies[posixpath.basename(path)] == 1
        or path in text
        or not layout.is_in_test_folder(path)
    ]


def as_attachments(files: Files, most: int) -> dict[str, str]:
    """Give the short text files by name, or none if they are too many for a message."""
    short = {
        path: content for path, content in files.items() if len(content) <= _LARGEST_ATTACHMENT
    }
    if len(short) > most:
        return {}
    texts = {posixpath.basename(path): decode(content) for path, content in short.items()}
    return {name: text for name, text in texts.items() if text and "\0" not in text}
