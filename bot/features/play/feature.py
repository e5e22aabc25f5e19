"""What casual games add to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.declaration import Feature, route
from bot.features.play import chores, commands, controls, rules, schema
from bot.features.play.handlers import options, starting, turns

_HELP = Topic(
    "play",
    "Playing",
    "Play a friend or me",
    (
        Usage(
            "play",
            "Play against me, or add `opponent` to challenge a friend",
            ("game:backgammon points:3 level:easy", "game:checkers tutor:True"),
            shown_after_mistakes=True,
        ),
        Usage("games", "See your open games and your record"),
    ),
    note="Against a friend, `hours` is the time for a move. Under the board, More has automatic "
    "rolls and bear-offs, and resigning.",
)

PLAY = Feature(
    name="play",
    commands=(commands.play, commands.games),
    routes=(
        route(controls.GameControl, turns.press),
        route(controls.Switch, options.switch),
        route(controls.StudyGame, turns.study),
        route(controls.PlayTheBot, starting.play_the_bot),
        route(controls.PostGame, starting.post_game),
    ),
    topics=(_HELP, *rules.TOPICS),
    personal=schema.PERSONAL,
    expiry=schema.EXPIRY,
    lasting=(schema.uptime,),
    chores=(chores.keep_time, chores.post_notices),
)
