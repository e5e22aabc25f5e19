"""What held data adds to the bot. Later features answer its buttons."""

from bot.features.declaration import Feature
from bot.features.held import schema

HELD = Feature(name="held", commands=(), personal=schema.PERSONAL, expiry=schema.EXPIRY)
