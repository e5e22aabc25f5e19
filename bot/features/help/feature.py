"""What help adds to the bot."""

from bot.features.declaration import Feature, route
from bot.features.help import commands, controls, handlers

HELP = Feature(
    name="help",
    commands=(commands.help_command,),
    routes=(route(controls.PickTopic, handlers.pick_topic),),
)
