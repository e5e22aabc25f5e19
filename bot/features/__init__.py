"""One package for each feature. `declaration.py` says what a feature consists of."""
