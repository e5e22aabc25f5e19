"""`boardbot grade`, for a built-in challenge, a one-file one, or a folder or zip of exercises."""

import secrets
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.core.errors import RefusalError
from bot.features.course.feedback import feedback
from bot.features.course.replies import accepted_line, refused_line, report
from bot.terminal.console import Arguments, read_file
from bot.workers.sandbox import BUILDING
from classroom import grader, limits
from classroom.brief import Brief
from classroom.challenges import BUILT_IN, SCORED
from classroom.exercises.archive import is_zip, read_folder
from classroom.exercises.discovery import Found, find_exercises, find_in_zip, folder_name
from classroom.exercises.exercise import Exercise
from classroom.exercises.trial import try_exercise
from classroom.sandbox import prepare
from classroom.sandbox.build import SandboxError, cache_file
from classroom.submission import read_challenge_file, read_submission
from games.counts import some
from games.errors import InputError, quote


def grade(arguments: Arguments) -> int:
    """Grade a file, or test a challenge. Raises `InputError` if either cannot be used."""
    match arguments.values:
        case [source] if source not in BUILT_IN:
            return _try_all(_found(source, arguments.flags.get("name")))
        case [source, path]:
            return _grade_file(source, path, arguments.flags.get("name"))
    raise InputError("Give a challenge and a file: boardbot grade checkerboard solution.py")


def _grade_file(source: str, path: str, name: str | None) -> int:
    found = None if source in BUILT_IN else _only(_found(source, name), path)
    if found is None and Path(source).is_dir():
        print(f"This is the built-in {source}. For the folder, write ./{source}", file=sys.stderr)
    submission = read_submission(read_file(path, limits.NOTEBOOK_BYTES), path)
    if submission.way == "json":
        raise InputError(
            "Each student has their own cases, so JSON answers can be graded only in Discord."
        )
    _prepare()
    tried, own = _tried(found) if found else (BUILT_IN[source], None)
    result = grader.grade(source, own, submission, 0 if source in SCORED else secrets.randbits(32))
    reply = feedback(tried if isinstance(tried, Brief) else tried.brief, result)
    print(reply.files[0].content.decode() if reply.files else reply.text)
    return 1 if result.failure else 0


def _try_all(found: Sequence[Found]) -> int:
    _prepare()
    accepted, refused = [], []
    for each in found:
        try:
            accepted.append(accepted_line(_tried(each)[0]))
        except InputError as error:
            refused.append(refused_line(each.name, str(error)))
    print(*report("Accepted", accepted, refused), sep="\n")
    return 1 if refused else 0


def _found(source: str, name: str | None) -> list[Found]:
    path = Path(source)
    if path.is_dir():
        found = find_exercises(read_folder(path), path.resolve().name)
    elif not (path.suffix or path.exists()):
        raise InputError(
            f"There is no challenge or folder {quote(source)}. Try one of: {', '.join(BUILT_IN)}."
        )
    elif is_zip(content := read_file(source, limits.ZIP_BYTES), source):
        found = find_in_zip(content, path.name)
    else:
        found = [Found(folder_name(path.stem), read_challenge_file(content, source))]
    if chosen := [each for each in found if not name or each.name == folder_name(name)]:
        return chosen
    raise InputError(f"There is no exercise {quote(name)}. Choose one of these: {_names(found)}.")


def _only(found: Sequence[Found], path: str) -> Found:
    """Choose the only exercise, or the one that the student's file is named after."""
    named = [each for each in found if each.name == folder_name(Path(path).stem)]
    if len(found) > 1 and not named:
        raise InputError(f"There are several exercises. Choose one with --name: {_names(found)}.")
    return (named or found)[0]


def _names(found: Sequence[Found]) -> str:
    return some([each.name for each in found], ", ")


def _tried(found: Found) -> tuple[Exercise | Brief, grader.Own]:
    if found.content is None:
        raise InputError(found.problem)
    if isinstance(found.content, str):
        return grader.try_own_challenge(found.content), found.content
    exercise = try_exercise(found.content)
    return exercise, exercise.checks


def _prepare() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that a build clears up behind it
    if not cache_file().exists():
        print(f"{BUILDING}…", file=sys.stderr)
    try:
        prepare()
    except SandboxError as error:
        raise RefusalError(str(error)) from error
