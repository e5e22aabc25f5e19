"""The buttons on shared tiles."""

from bot.core.sharing import board_controls
from bot.features.tile.replies import layout_reply, unpack

CONTROLS = board_controls("tile", lambda style, packed: layout_reply(unpack(packed), style))
