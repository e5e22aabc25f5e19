"""One exercise's folder, with its files as text."""

from collections.abc import Callable

from classroom import limits
from classroom.exercises import layout
from classroom.exercises.archive import Files
from games.errors import InputError, quote
from games.typed import decode


class Folder:
    """An exercise's files, which are decoded when needed, up to the size limit."""

    def __init__(self, files: Files, beside: Callable[[], Files]) -> None:
        self.files = files
        self.beside = beside
        """Gives the files of the folder above, by their paths from there."""
        self.paths = sorted(files, key=layout.in_counting_order)
        self._lower_case = {path.lower(): path for path in files}
        self._read: dict[str, str] = {}
        self._room = limits.EXERCISE_BYTES

    def get(self, path: str) -> str | None:
        """Read a file, if it is there. Raises `InputError` if it is too large or is not text."""
        real = path if path in self.files else self._lower_case.get(path.lower())
        if real is None:
            return None
        if real not in self._read:
            self._room -= len(self.files[real])
            if self._room < 0:
                raise InputError(
                    f"Its files are over {limits.EXERCISE_BYTES // 10**6} MB in total."
                )
            self._read[real] = decode(self.files[real])
            if "\0" in self._read[real]:
                raise InputError(f"{quote(real, 60)} is not a text file.")
        return self._read[real]

    def text(self, path: str) -> str:
        """Read a file. Raises `InputError` as `get` does, and if it is missing."""
        if (text := self.get(path)) is None:
            raise InputError(f"It has no {quote(path, 60)}.")
        return text
