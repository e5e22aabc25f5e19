"""What coding challenges add to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.challenges import commands, controls, schema
from bot.features.challenges.backlog import Backlog
from bot.features.challenges.handlers import reading, students
from bot.features.declaration import Feature, route

_FOR_STUDENTS = Topic(
    "challenges",
    "Coding challenges",
    "Practise coding",
    (
        Usage("challenge list", "See the challenges"),
        Usage("challenge show", "Read one", ("name:die",)),
        Usage("challenge submit", "Hand in your Python", ("name:die",)),
        Usage("challenge inputs", "Use another language", ("name:tile language:matlab",)),
        Usage("challenge status", "See your results"),
    ),
    note="Other students never see your code.",
)
_FOR_TEACHERS = Topic(
    "teaching",
    "Teaching a class",
    "Set challenges",
    (
        Usage(
            "class assign",
            "Post a challenge",
            ("name:tile deadline:3 days",),
            shown_after_mistakes=True,
        ),
        Usage("class progress", "See who has passed"),
        Usage("class export", "Download marks and code"),
        Usage("class add", "Attach a zip of your own exercises", ("file:",)),
        Usage("class remove", "Hide it again", ("name:mine",)),
    ),
    note="By default, these are for members who may manage the server.",
)

CHALLENGES = Feature(
    name="challenges",
    commands=(commands.challenge, commands.class_),
    routes=(
        route(controls.ListPage, reading.turn_list),
        route(controls.StatementPage, reading.turn_statement),
        route(controls.Submit, students.open_code_form),
        route(controls.CodeForm, students.submit_code),
    ),
    topics=(_FOR_STUDENTS, _FOR_TEACHERS),
    personal=schema.PERSONAL,
    expiry=schema.EXPIRY,
    lasting=(schema.assignments, schema.own_challenges),
    chores=(Backlog().grade,),
)
