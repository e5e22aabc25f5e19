"""What coding challenges add to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.challenges import commands, controls, departures, schema
from bot.features.challenges.backlog import Backlog
from bot.features.challenges.handlers import handing_in, reading
from bot.features.declaration import Feature, route

_HELP = Topic(
    "challenges",
    "Coding challenges",
    "Practise coding",
    (
        Usage("challenge list", "See the challenges"),
        Usage("challenge show", "Read one", ("name:die",)),
        Usage("challenge submit", "Hand in your Python", ("name:die",)),
        Usage("challenge inputs", "Use another language", ("name:tile language:matlab",)),
        Usage("challenge status", "See your results"),
        Usage("challenge join", "Find yourself on the roster", ("id:20451",)),
    ),
    note="Other students never see your code.",
)

CHALLENGES = Feature(
    name="challenges",
    commands=(commands.challenge,),
    routes=(
        route(controls.ListPage, reading.list_challenges),
        route(controls.StatusPage, reading.status),
        route(controls.StatementPage, reading.turn_statement),
        route(controls.Submit, handing_in.open_code_form),
        route(controls.CodeForm, handing_in.submit_code),
    ),
    topics=(_HELP,),
    personal=departures.PERSONAL,
    expiry=schema.EXPIRY,
    anonymous=(schema.regrades, schema.departures),
    lasting=(schema.assignments, schema.own_challenges),
    chores=(Backlog().grade,),
)
