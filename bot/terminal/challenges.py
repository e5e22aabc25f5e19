"""`boardbot grade`: the feedback that a student would get in Discord."""

import sys

from bot.terminal.arguments import Arguments, Command
from bot.terminal.console import read_file
from bot.workers.machine import check_sandbox_installed
from games.errors import InputError, quote


def _grade(arguments: Arguments) -> int:
    check_sandbox_installed()
    # Imported here, so that printing a board never waits for the sandbox.
    import secrets
    import signal

    from bot.core.errors import RefusalError
    from bot.features.challenges.feedback import feedback
    from bot.workers.sandbox import BUILDING
    from classroom import grading, limits
    from classroom.challenges import BUILT_IN
    from classroom.handin import read_hand_in, read_source
    from classroom.sandbox import prepare
    from classroom.sandbox.build import SandboxError, cache_file

    if len(arguments.values) != 2:
        raise InputError("Give a challenge and a file: boardbot grade checkerboard solution.py")
    name, path = arguments.values
    if name not in BUILT_IN and not name.endswith(".py"):
        raise InputError(f"There is no challenge {quote(name)}. Try one of: {', '.join(BUILT_IN)}.")
    own_source = None if name in BUILT_IN else read_source(read_file(name, 2 * limits.SOURCE_BYTES))
    hand_in = read_hand_in(read_file(path, limits.ANSWERS_FILE_BYTES), path)
    if hand_in.way == "json":
        raise InputError(
            "JSON answers belong to a student's own cases, so hand them in in Discord."
        )
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that a build clears up behind it
    if not cache_file().exists():
        print(f"{BUILDING}…", file=sys.stderr)
    try:
        prepare()
    except SandboxError as error:
        raise RefusalError(str(error)) from error
    brief = grading.try_own_challenge(own_source) if own_source else BUILT_IN[name].brief
    scored = name in BUILT_IN and BUILT_IN[name].cost is not None
    grade = grading.grade(name, own_source, hand_in, 0 if scored else secrets.randbits(32))
    print(feedback(brief, grade, scored=scored).text)
    return 1 if grade.failure else 0


COMMANDS = {"grade": Command("grade a solution to a challenge", _grade, "CHALLENGE FILE")}
