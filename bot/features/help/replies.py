"""Every command, with examples that can be pasted."""

from bot.core.replies import Reply, aside

TOPICS: dict[str, list[str]] = {
    "Show a backgammon position from an XGID, GNU ID, link, export or 28 numbers": [
        "backgammon position:XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10",
        "backgammon moves:8/5 6/5 style:picture",
        "backgammon position:white: 6(3) 5(2) bar red: 4(2) 1 style:compact",
    ],
    "Show a checkers or draughts position, or a plain checkerboard": [
        "checker moves:11-15 23-19 style:picture",
        "checker position:W:W27,K19:B5,12",
        "checker size:8",
    ],
    "Show a tile, or a layout of tiles": [
        "tile numbers:1 5 7 9 north:3",
        "tile numbers:1 5 7 9 | 2 3 4 5 @2 / 7 1 1 1 | .",
    ],
    "Find the best backgammon play or cube action": ["analyze dice:62 moves:24/18 13/11"],
    "Ask the channel what it would play": ["quiz position:4HPwATDgc/ABMA:cInlAAAAAAAE hours:2"],
    "Walk through a `.mat` or `.pdn` file that you attach": ["replay file:"],
    "Play against me, or add `opponent` to challenge a friend": [
        "play game:backgammon points:3 level:easy"
    ],
    "See your open games and your record": ["games"],
    "Solve coding challenges, privately": [
        "challenge list",
        "challenge show name:tile",
        "challenge submit name:tile",
        "challenge inputs name:tile",
        "challenge status",
    ],
    "Teachers: set a challenge and see the marks": [
        "class assign name:tile deadline:3 days",
        "class progress",
        "class export",
    ],
    "Teachers: attach a challenge of your own, and hide it again by its name": [
        "class add file:",
        "class remove name:mine",
    ],
    "See, export or delete what I keep about you": ["privacy"],
    "See this list": ["help"],
}

# The commands in which a mistake lies in what was typed, so that an example helps.
_TYPED = ("backgammon", "checker", "tile", "analyze", "quiz", "play", "class assign")


def help_reply() -> Reply:
    lines = []
    for summary, examples in TOPICS.items():
        lines += [f"**{summary}**", *(f"`/{example}`" for example in examples)]
    lines += [
        "**Draw the position in anybody's message**",
        "Hold or right-click the message, then choose Apps > Show position.",
    ]
    return aside("\n".join(lines))


def working_example(command: str) -> str | None:
    if command not in _TYPED:
        return None
    examples = (example for listed in TOPICS.values() for example in listed)
    return next(f"`/{example}`" for example in examples if example.startswith(f"{command} "))
