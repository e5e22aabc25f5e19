"""A disk in memory. Paths are absolute, and it has no links, so none leads anywhere else."""

import errno
import os
import stat
from collections.abc import Callable, Mapping
from posixpath import basename, dirname
from time import time_ns
from typing import Any, Literal, NoReturn
from weakref import WeakSet

HOME = "/course/exercise"
"""The exercise's folder, in which tests and code start."""
NOWHERE = "/dev/null"
Use = Literal["see", "read", "write"]


class File:
    """A file or a folder. A student's code may hold one, so all of it is private."""

    def __init__(self, mode: int, content: bytes = b"") -> None:
        self._mode, self._content, self._changed = mode, bytearray(content), time_ns()


def fail(code: int, *path: str, text: str = "") -> NoReturn:
    """Raise the `OSError` that a real disk would."""
    raise OSError(code, text or os.strerror(code), *path)


class Disk:
    """The files. Each action raises `OSError` as the function of its name in `os` does."""

    def __init__(self) -> None:
        self.may: Callable[[str, Use], bool] = lambda *_: True
        self.megabytes = self.most_files = 0
        """The limits, beyond what `fill` has put there."""
        self._entries = {"/": File(stat.S_IFDIR | 0o755)}
        self._filled = self._filled_bytes = 0
        self._files = WeakSet[File]()  # a deleted file takes room while it is open
        self.fill({NOWHERE: b"", "/tmp/": b"", f"{HOME}/": b""})

    def fill(self, contents: Mapping[str, bytes]) -> None:
        """Put files there, with their folders."""
        for path, content in contents.items():
            folder = dirname(path)
            while folder not in self._entries:
                self._entries[folder], folder = File(stat.S_IFDIR | 0o755), dirname(folder)
            if basename(path):
                self._entries[path] = file = File(stat.S_IFREG | 0o755, content)
                self._files.add(file)
        self._filled, self._filled_bytes = len(self._entries), self._used()

    def do(self, action: str, *arguments: Any) -> Any:
        """Do one of the actions below. This is all that a student's instance gets of a disk."""
        return getattr(self, f"_do_{action}")(*arguments)

    def _used(self) -> int:
        return sum(len(file._content) for file in self._files)

    def _find(self, path: str, use: Use = "see") -> File:
        if path not in self._entries or not (self.may(path, use) or self.may(path, "see")):
            fail(errno.ENOENT, path)
        if not self.may(path, use):
            fail(errno.EACCES, path)
        return self._entries[path]

    def _make(self, path: str, file: File) -> File:
        if not stat.S_ISDIR(self._find(dirname(path))._mode):
            fail(errno.ENOTDIR, path)
        if len(basename(path)) > 255 or len(path) > 4096:
            fail(errno.ENAMETOOLONG, path[:255])
        if not self.may(path, "write"):
            fail(errno.EACCES, path)
        if len(self._entries) - self._filled >= self.most_files:
            fail(errno.ENOSPC, text=f"Too many files: the limit is {self.most_files:,}")
        self._entries[path] = file
        self._files.add(file)
        self._entries[dirname(path)]._changed = time_ns()  # by which imports notice a new file
        return file

    def _within(self, folder: str) -> list[str]:
        start = folder.rstrip("/") + "/"
        return [path for path in self._entries if path.startswith(start) and path != "/"]

    def _do_stat(self, place: str | File) -> tuple[int, int, int, int]:
        file = place if isinstance(place, File) else self._find(place)
        return file._mode, id(file), len(file._content), file._changed

    def _do_listdir(self, folder: str) -> list[str]:
        if not stat.S_ISDIR(self._find(folder)._mode):
            fail(errno.ENOTDIR, folder)
        paths = (path for path in self._within(folder) if dirname(path) == folder)
        return [basename(path) for path in paths if self.may(path, "see")]

    def _do_mkdir(self, path: str) -> None:
        if path in self._entries:
            fail(errno.EEXIST, path)
        self._make(path, File(stat.S_IFDIR | 0o755))

    def _do_remove(self, path: str, is_folder: bool) -> None:
        if stat.S_ISDIR(self._find(path, "write")._mode) != is_folder:
            fail(errno.ENOTDIR if is_folder else errno.EISDIR, path)
        if self._within(path):
            fail(errno.ENOTEMPTY, path)
        del self._entries[path]

    def _do_rename(self, old: str, new: str) -> None:
        moved = {path: self._find(path, "write") for path in (old, *self._within(old))}
        if new.startswith(f"{old}/"):
            fail(errno.EINVAL, new)
        if new != old:
            if new in self._entries:
                self._do_remove(new, stat.S_ISDIR(moved[old]._mode))
            for path, file in moved.items():
                self._make(new + path.removeprefix(old), file)
                del self._entries[path]

    def _do_chmod(self, path: str, mode: int) -> None:
        file = self._find(path, "write")
        file._mode = stat.S_IFMT(file._mode) | stat.S_IMODE(mode)

    def _do_utime(self, path: str, nanoseconds: int) -> None:
        self._find(path, "write")._changed = int(nanoseconds)

    def _do_open(self, path: str, flags: int) -> File:
        if path == NOWHERE:
            return File(stat.S_IFCHR | 0o666)
        if flags & os.O_CREAT and path not in self._entries:
            return self._make(path, File(stat.S_IFREG | 0o644))
        is_writing = bool(flags & (os.O_WRONLY | os.O_TRUNC))
        file = self._find(path, "write" if is_writing else "read")
        if flags & os.O_EXCL:
            fail(errno.EEXIST, path)
        if stat.S_ISDIR(file._mode):
            fail(errno.EISDIR, path)
        if not file._mode & (stat.S_IWUSR if is_writing else stat.S_IRUSR):
            fail(errno.EACCES, path)
        if not is_writing:
            return _ReadOnly(file)
        if flags & os.O_TRUNC:
            self._do_truncate(file, 0)
        return file

    def _do_read(self, file: File, position: int, size: int) -> bytes:
        return bytes(file._content[position : position + size])

    def _do_write(self, file: File, position: int | None, content: bytes) -> int:
        start = len(file._content) if position is None else max(position, 0)
        self._do_truncate(file, max(len(file._content), start + len(content)))
        if stat.S_ISREG(file._mode):
            file._content[start : start + len(content)] = content
        return start + len(content)

    def _do_truncate(self, file: File, size: int) -> None:
        if isinstance(file, _ReadOnly):
            fail(errno.EBADF)
        if not stat.S_ISREG(file._mode):
            return
        more = size - len(file._content)
        if more > 0 and self._used() + more - self._filled_bytes > self.megabytes * 10**6:
            fail(errno.ENOSPC, text=f"The disk is full: the limit is {self.megabytes} MB")
        file._content[size:] = bytes(max(more, 0))
        file._changed = time_ns()


class _ReadOnly(File):
    """A file that was opened for reading. It follows the real one's content."""

    def __init__(self, file: File) -> None:
        vars(self).update(vars(file))


DISK = Disk()
