def score(cube, kind):
    return cube * {"single": 1, "gammon": 2, "backgammon": 3}[kind]
