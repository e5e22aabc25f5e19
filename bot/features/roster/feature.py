"""What rosters add to the bot. Later features have their commands."""

from bot.features.declaration import Feature
from bot.features.roster import schema

ROSTER = Feature(
    name="roster",
    commands=(),
    personal=schema.PERSONAL,
    expiry=schema.EXPIRY,
    anonymous=(schema.daily_counts,),
    lasting=(schema.moodle_maximums,),
)
