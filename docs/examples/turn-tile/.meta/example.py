def turn(tile):
    return tile[-1:] + tile[:-1]
