"""One package for each feature. `bot/chat/feature.py` says what a feature consists of."""
