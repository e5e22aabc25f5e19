"""The three commands and their flags."""

from bot.terminal.arguments import Arguments, Command
from bot.terminal.boards import BACKGAMMON_FLAGS, VARIANT_FLAG
from bot.terminal.console import DRAWING_FLAGS


def _analyze(arguments: Arguments) -> int:
    from bot.terminal.study.analyze import analyze

    return analyze(arguments)


def _replay(arguments: Arguments) -> int:
    from bot.terminal.study.replay import replay

    return replay(arguments)


def _practice(arguments: Arguments) -> int:
    from bot.terminal.study.practice import practice

    return practice(arguments)


COMMANDS = {
    "analyze": Command(
        "find the best play, cube action or checkers move",
        _analyze,
        "[POSITION]",
        BACKGAMMON_FLAGS
        | {"moves": "a move to rate, or two to compare: '24/20 13/10 vs 24/21 13/9'"}
        | {"variant": VARIANT_FLAG}
        | DRAWING_FLAGS
        | {"style": "add the board: classic, compact for phones, or picture"},
        {
            "more": "list more plays, each with its chances",
            "compare": "set the best play beside the second, or beside --moves",
            "rolls": "rate the 21 next rolls",
            "scores": "give the cube action or the best play at other match scores",
            "rollout": "roll out the top plays or the cube, truncated; Ctrl-C stops it",
        },
    ),
    "replay": Command(
        "list, show or review the games in a file",
        _replay,
        "FILE",
        {
            "file": "the same as FILE",
            "game": "list this game's moves",
            "move": "show this move: 12, '12 black' or end",
            "mistake": "draw the mistake with this number in --mistakes",
        }
        | DRAWING_FLAGS,
        {
            "review": "rate a match, whose chart --output saves, or one --game of checkers",
            "mistakes": "list every mistake that a review finds",
        },
    ),
    "practice": Command(
        "practise on the mistakes in a file, or on found positions",
        _practice,
        "[FILE]",
        {
            "file": "the same as FILE",
            "player": "whose mistakes to ask; the default is both players'",
            "game": "backgammon, checkers, draughts, russian or brazilian; in a .pdn, a number",
            "style": "classic (the default), or compact",
        },
    ),
}
