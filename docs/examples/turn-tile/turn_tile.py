def turn(tile):
    pass
