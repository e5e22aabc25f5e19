"""What practice adds to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.declaration import Feature, route
from bot.features.practice import commands, controls, handlers, schema
from bot.features.replay.controls import SaveMistakes

_HELP = Topic(
    "practice",
    "Practice",
    "Train in private",
    (Usage("practice", "Get a position, choose a move and see its cost", ("game:checkers",)),),
    note="Press Practice under a review to save mistakes. What you miss comes back later.",
)

PRACTICE = Feature(
    name="practice",
    commands=(commands.practice,),
    routes=(
        route(SaveMistakes, handlers.save_mistakes),
        route(controls.NextCard, handlers.next_card),
        route(controls.AnswerCard, handlers.answer),
    ),
    topics=(_HELP,),
    personal=schema.PERSONAL,
    expiry=schema.EXPIRY,
)
