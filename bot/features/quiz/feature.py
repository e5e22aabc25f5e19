"""What quizzes add to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.backgammon.controls import AskChannel
from bot.features.checker.controls import AskForMove
from bot.features.declaration import Feature, route
from bot.features.quiz import chores, commands, controls, handlers, schema

_HELP = Topic(
    "quiz",
    "Quizzes",
    "Ask the channel",
    (
        Usage(
            "quiz",
            "Ask the channel what it would play",
            ("position:4HPwATDgc/ABMA:cInlAAAAAAAE hours:2", "game:russian"),
            shown_after_mistakes=True,
        ),
    ),
    note="Attach an analysed `file`, or give no position to paste an analysis or let me find one.",
)

QUIZ = Feature(
    name="quiz",
    commands=(commands.quiz,),
    routes=(
        route(AskChannel, handlers.ask_channel),
        route(AskForMove, handlers.ask_for_move),
        route(controls.OpenPasteForm, handlers.open_paste_form),
        route(controls.PasteForm, handlers.post_pasted),
        route(controls.FindPosition, handlers.find_position),
        route(controls.PostDraft, handlers.post_draft),
        route(controls.CastVote, handlers.vote),
        route(controls.Reveal, handlers.reveal),
    ),
    topics=(_HELP,),
    personal=schema.PERSONAL,
    expiry=schema.EXPIRY,
    chores=(chores.post_due_answers,),
)
