"""What time zones add to the bot. Later features have the option that sets one."""

from bot.features.declaration import Feature
from bot.features.zones.store import club_zones, time_zones

ZONES = Feature(name="zones", commands=(), lasting=(time_zones, club_zones))
