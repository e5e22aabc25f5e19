"""`boardbot grade`: the feedback that a student would get in Discord."""

from bot.terminal.arguments import Arguments, Command
from bot.workers.machine import check_sandbox_installed


def _grade(arguments: Arguments) -> int:
    check_sandbox_installed()
    from bot.terminal.grading import grade  # so that printing a board never waits for the sandbox

    return grade(arguments)


COMMANDS = {
    "grade": Command(
        "grade a solution to a challenge; with no FILE, try a teacher's own",
        _grade,
        "CHALLENGE [FILE]",
        {"name": "which exercise, where a folder or a zip holds several"},
    )
}
