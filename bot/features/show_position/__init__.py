"""The message menu that draws the position in anybody's message."""
