"""Which files a student's code may use. The tests' own code may use all."""

import json
import re
import sys
from collections.abc import Mapping
from posixpath import basename, normpath
from traceback import walk_stack
from typing import Any

from ..bridge.conversation import Conversation
from ..disk import DISK, HOME, Use

_SECRET = re.compile(r"expect | answer | solution", re.VERBOSE | re.IGNORECASE)  # expected.txt
_CODE = (".py", ".pyc")


class Permissions:
    """The rule for the disk.

    Of the teacher's data, their code may read what is handed out or what a test names to it, and do
    what the solution did. It may use the files that tests make, unless a name says that it is the
    answer. It cannot see the tests, nor write what they could import.
    """

    def __init__(
        self, conversation: Conversation, suite: Mapping[str, Any], is_trial: bool
    ) -> None:
        self.is_hidden = False
        """Whether the hidden tests have begun. What those use is closed until then."""
        self.granted: set[tuple[str, str, bool]] = set(map(tuple, suite["granted"]))
        """A path of the teacher's, a use of it, and whether only the hidden tests allow that."""
        self.opened: dict[bool, set[str]] = {False: set(), True: set()}
        """The data that anybody has opened, by whether the hidden tests had begun."""
        self._conversation, self._is_trial = conversation, is_trial
        self._data = {_whole(path): path for path in suite["data"]}
        self._closed = set(map(_whole, suite["files"]))
        self._hidden = set(map(_whole, suite["hidden_files"]))
        self._open = set(map(_whole, (suite["path"], *suite["helpers"], *suite["handed_out"])))
        self._secrets: set[str] = set()
        self._told: set[str] = set()
        names = (basename(path) for path in self._data if not _SECRET.search(basename(path)))
        self._unspoken = {json.dumps(name)[1:-1] for name in names}
        DISK.may, conversation.overhear = self._may, self._overhear

    def _overhear(self, sent: str, received: str) -> None:
        """Note the names that a test says first. One that their code said first is only an echo."""
        for name in [name for name in self._unspoken if name in sent or name in received]:
            as_a_word = re.compile(rf"(?<![\w.-]){re.escape(name)}(?![\w.-])")
            # An answer may be an echo in disguise. But only a trial can replace what `input` tells.
            may_tell = sent.startswith('["question"') or not self.granted
            if as_a_word.search(sent) and may_tell:
                self._told.add(json.loads(f'"{name}"'))
            elif not as_a_word.search(received):
                continue
            self._unspoken.remove(name)

    def _may(self, path: str, use: Use) -> bool:
        if path in self._hidden and use != "see" and not self.is_hidden:
            return _is_importing()  # a visible test may open a path that their code has given it
        is_allowed = not self._conversation.answering or self._may_student(path, use)
        if not self._conversation.answering and use == "write":
            self._data.pop(path, None)  # from now on it is a file that the tests have made
            if _SECRET.search(basename(path)):
                self._secrets.add(path)
        if is_allowed and use != "see" and path in self._data:
            self.opened[self.is_hidden].add(self._data[path])
        if self._conversation.answering and not is_allowed:
            self._unspoken.discard(json.dumps(basename(path))[1:-1])
        return is_allowed or (use != "write" and _is_importing())

    def _may_student(self, path: str, use: Use) -> bool:
        if use != "write" and path in self._open:
            return True
        if path in self._closed or (use == "write" and path.endswith(_CODE)):
            return False
        if path not in self._data and path not in self._secrets:
            return True
        if "hidden" in path.lower() and not self.is_hidden:
            return False
        name = self._data.get(path) or f"made/{basename(path)}"  # its folder may be a random one
        if self._is_trial:
            self.granted.add((name, use, self.is_hidden))
        uses = {"see": ("see", "read", "write"), "read": ("read", "write"), "write": ("write",)}[
            use
        ]
        phases = {False, self.is_hidden}
        is_granted = any((name, each, phase) in self.granted for each in uses for phase in phases)
        return is_granted or (use != "write" and basename(path) in self._told)


def _whole(path: str) -> str:
    return normpath(f"{HOME}/{path}")


def _is_importing() -> bool:
    """Check whether a teacher's file is being imported, and not just read for their code."""
    for frame, _ in walk_stack(sys._getframe()):
        if frame.f_code.co_name in (
            "_find_and_load",
            "_answer",
        ) or frame.f_code.co_filename.startswith(HOME):
            return frame.f_code.co_name == "_find_and_load"
    return False
