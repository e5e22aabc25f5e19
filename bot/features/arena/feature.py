"""What tournaments add to the bot. `/class arena`, which starts one, is a later feature's."""

from bot.features.arena import controls, handlers, schema
from bot.features.arena.running import play_on
from bot.features.declaration import Feature, route
from bot.features.roster.teachers import for_teachers

ARENA = Feature(
    name="arena",
    commands=(),
    routes=(
        route(controls.Standings, handlers.standings),
        route(controls.PickPlayer, handlers.pick_player),
        route(controls.MyProgram, handlers.my_program),
        route(controls.Watch, handlers.watch),
        *for_teachers(route(controls.Stop, handlers.stop)),
    ),
    personal=schema.PERSONAL,
    expiry=schema.EXPIRY,
    anonymous=(schema.arenas,),
    chores=(play_on,),
)
