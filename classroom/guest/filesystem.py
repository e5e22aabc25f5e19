"""The file functions of `os` on the disk in memory. `open` and all else is built on those."""

import _pyio  # type: ignore[import-not-found]
import errno
import io
import os
import stat
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from posixpath import join, normpath
from time import time_ns
from typing import Any, Self

from .disk import DISK, HOME, fail


@dataclass
class _Open:
    file: Any
    appends: bool
    position: int = 0


class FileSystem:
    """One instance's working folder and open files. Each method stands for its namesake in `os`."""

    def __init__(self) -> None:
        self.disk: Callable[..., Any] = DISK.do
        """A student's instance uses the tests' disk."""
        self.folder = HOME
        self._open: dict[int, _Open] = {}
        self._numbers = count(3)

    def _do(self, action: str, path: Any, *arguments: Any) -> Any:
        try:
            return self.disk(action, self._whole(path), *arguments)
        except OSError as error:
            if error.filename is None:
                raise
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None

    def _whole(self, path: Any) -> str:
        if not (text := os.fsdecode(path)):
            fail(errno.ENOENT, "")
        return "/" + normpath(join(self.folder, text)).lstrip("/")

    def _opened(self, number: int) -> _Open:
        return self._open.get(number) or fail(errno.EBADF)

    # ruff: disable[D102]
    def getcwd(self) -> str:
        return self.folder

    def chdir(self, path: Any) -> None:
        self._do("listdir", path)
        self.folder = self._whole(path)

    def stat(self, path: Any, **_: object) -> os.stat_result:
        is_open = isinstance(path, int)
        found = self.disk("stat", self._opened(path).file) if is_open else self._do("stat", path)
        mode, number, size, changed = found
        times = (*[changed // 10**9] * 3, *[changed / 10**9] * 3, *[changed] * 3)
        return os.stat_result((mode, number, 1, 1, 0, 0, size, *times, 2**16))

    lstat = fstat = stat

    def access(self, path: Any, mode: int, **_: object) -> bool:
        try:
            return self.stat(path).st_mode >> 6 & mode == mode
        except OSError:
            return False

    def listdir(self, path: Any = ".") -> list[str]:
        return list(self._do("listdir", path))

    def scandir(self, path: Any = ".") -> "_Listing":
        return _Listing(_Entry(name, join(path, name)) for name in self.listdir(path))

    def mkdir(self, path: Any, mode: int = 0o777, **_: object) -> None:
        self._do("mkdir", path)

    def rmdir(self, path: Any, **_: object) -> None:
        self._do("remove", path, True)

    def remove(self, path: Any, **_: object) -> None:
        self._do("remove", path, False)

    unlink = remove

    def rename(self, src: Any, dst: Any, **_: object) -> None:
        self._do("rename", src, self._whole(dst))

    replace = rename

    def chmod(self, path: Any, mode: int, **_: object) -> None:
        self._do("chmod", path, mode)

    def utime(self, path: Any, times: Any = None, *, ns: Any = None, **_: object) -> None:
        self._do("utime", path, ns[1] if ns else times[1] * 10**9 if times else time_ns())

    def symlink(self, *_: object, **__: object) -> None:
        fail(errno.EPERM, text="There are no links here")

    link = symlink

    def readlink(self, path: Any, **_: object) -> None:
        fail(errno.EINVAL, path)

    def open(self, path: Any, flags: int, mode: int = 0o777, **_: object) -> int:
        number = next(self._numbers)
        self._open[number] = _Open(self._do("open", path, flags), bool(flags & os.O_APPEND))
        return number

    def close(self, number: int) -> None:
        self._opened(number)
        del self._open[number]

    def read(self, number: int, size: int) -> bytes:
        if number == 0:
            return sys.stdin.buffer.read(size)
        opened = self._opened(number)
        content: bytes = self.disk("read", opened.file, opened.position, size)
        opened.position += len(content)
        return content

    def readinto(self, number: int, buffer: Any) -> int:
        content = self.read(number, len(buffer))
        buffer[: len(content)] = content
        return len(content)

    def write(self, number: int, content: Any) -> int:
        content = bytes(content)
        if number in (1, 2):
            (sys.stdout if number == 1 else sys.stderr).write(content.decode(errors="replace"))
        else:
            opened = self._opened(number)
            start = None if opened.appends else opened.position
            opened.position = self.disk("write", opened.file, start, content)
        return len(content)

    def lseek(self, number: int, offset: int, whence: int) -> int:
        opened = self._opened(number)
        size = self.stat(number).st_size if whence == os.SEEK_END else 0
        opened.position = offset + (opened.position if whence == os.SEEK_CUR else size)
        return opened.position

    def ftruncate(self, number: int, size: int) -> None:
        self.disk("truncate", self._opened(number).file, size)

    def isatty(self, *_: object) -> bool:
        return False

    fsync = set_inheritable = isatty
    # ruff: enable[D102]


@dataclass(frozen=True)
class _Entry:
    name: str
    path: str

    def __fspath__(self) -> str:
        return self.path

    def stat(self, **_: object) -> os.stat_result:
        return FILES.stat(self.path)

    def is_dir(self, **_: object) -> bool:
        return stat.S_ISDIR(self.stat().st_mode)

    def is_file(self, **_: object) -> bool:
        return stat.S_ISREG(self.stat().st_mode)

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink


class _Listing:
    def __init__(self, entries: Iterator[_Entry]) -> None:
        self._entries = entries

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> _Entry:
        return next(self._entries)

    def close(self, *_: object) -> None:
        pass

    __enter__, __exit__ = __iter__, close


FILES = FileSystem()


def _open(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
    streams = {0: sys.stdin, "/dev/stdin": sys.stdin, 1: sys.stdout, "/dev/stdout": sys.stdout}
    if isinstance(file, int | str) and (stream := streams.get(file)):
        return stream.buffer if "b" in mode else stream
    return _pyio.open(file, mode, *arguments, **keywords)


def connect(*, for_imports: bool) -> None:
    """Put these functions in place of the real ones, wherever a module holds those.

    The build's own imports need the real ones until it has ended.
    """
    names = [name for name in vars(FileSystem) if not name.startswith("_")]
    posix, c_io = sys.modules["posix"], sys.modules["_io"]
    ours = {id(getattr(posix, name)): getattr(FILES, name) for name in names}
    ours |= {id(c_io.open): _open, id(c_io.FileIO): _pyio.FileIO}
    ours[id(c_io.open_code)] = lambda path: _pyio.open(path, "rb")
    for module in list(sys.modules.values()):
        if for_imports or module not in (posix, c_io):
            members = vars(module)
            members.update(
                {n: ours[id(value)] for n, value in members.items() if id(value) in ours}
            )
    for layer in ("BufferedReader", "BufferedWriter", "BufferedRandom", "TextIOWrapper"):
        setattr(_pyio, layer, getattr(io, layer))  # only the lowest layer need be slow
    vars(os)["getuid"] = lambda: 0
