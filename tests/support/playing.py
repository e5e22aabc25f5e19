"""A player who presses at random, but towards the end of the game."""

ADVANCING = ("Confirm", "Roll", "Take", "Continue", "Refuse", "Keep my choice")


def next_press(controls, rng, adventurous=True):
    """One enabled control of a game's message, with a value if it is a menu. `None` at the end."""
    enabled = [item for item in controls if not item.get("disabled")]
    moves = [item for item in enabled if "|move" in item["custom_id"]]
    usual = moves + [item for item in enabled if item.get("label") in ADVANCING]
    rare = [
        item for item in enabled if item.get("label", "").startswith(("Undo", "Double", "Pass"))
    ]
    if not usual:
        return None
    item = rng.choice(rare if rare and adventurous and rng.random() < 0.1 else usual)
    return item["custom_id"], rng.choice(item["options"])["value"] if "options" in item else None
