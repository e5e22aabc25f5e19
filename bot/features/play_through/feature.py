"""What animations add to the bot."""

from bot.features.declaration import Feature, route
from bot.features.held.controls import PlayThrough
from bot.features.play_through import controls, handlers

PLAY_THROUGH = Feature(
    name="play_through",
    commands=(),
    routes=(
        route(PlayThrough, handlers.show),
        route(controls.ShareAnimation, handlers.share),
    ),
)
