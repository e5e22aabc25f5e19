import random

import pytest


@pytest.fixture(autouse=True)
def _known_dice(monkeypatch):
    monkeypatch.setattr("bot.features.kinds.backgammon_table.new_seed", lambda: "0" * 32)
    monkeypatch.setattr("secrets.randbits", random.Random(1).getrandbits)
