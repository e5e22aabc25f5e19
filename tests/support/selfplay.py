"""Seeded random games, as a source of positions and moves that real games can reach."""

import random

from games.backgammon import Position, apply_play, legal_plays
from games.backgammon.match import live
from games.backgammon.match.score_sheet import write_match
from games.backgammon.position import with_dice, write_dice
from games.checkers.notation import write_move
from games.checkers.position import Position as CheckersPosition
from games.checkers.rules import apply_move, legal_moves
from games.checkers.variants import AMERICAN


def self_play(seed):
    """Endless positions with the dice rolled and White to play."""
    rng = random.Random(seed)
    position = Position()
    while True:
        position = with_dice(position.for_roller(), (rng.randint(1, 6), rng.randint(1, 6)))
        yield position
        position = apply_play(position, rng.choice(legal_plays(position)))
        if position.result:
            position = Position()


def random_match(seed, length):
    """The text of a whole match, with doubles, takes, passes and resignations."""
    rng = random.Random(seed)
    match = live.start(f"{seed:064x}", length)
    while not match.winner:
        position = match.position
        if position.offer:
            match = rng.choice([live.take, live.drop])(match)
        elif position.dice:
            match = live.make_play(match, rng.choice(legal_plays(position)))
        elif (chance := rng.random()) < 0.01:
            match = live.accept_resignation(live.resign(match, 1))
        else:
            match = live.double(match) if chance < 0.05 else live.roll_dice(match)
    return write_match(["Ann", "Bob"], length, match.sheets)


def written_turns(count, seed=1):
    """The start of a random game, as `moves` takes it."""
    rng, position, turns = random.Random(seed), Position(), []
    for _ in range(count):
        position = with_dice(position, (rng.randint(1, 6), rng.randint(1, 6)))
        play = rng.choice(legal_plays(position))
        turns.append(f"{write_dice(position.dice)}: {play}")
        position = apply_play(position, play)
    return "; ".join(turns)


def checkers_moves(count, seed=1, variant=AMERICAN):
    """The same for checkers."""
    rng, position, moves = random.Random(seed), CheckersPosition.start(variant), []
    for _ in range(count):
        move = rng.choice(legal := legal_moves(position))
        moves.append(write_move(position.variant, move, legal))
        position = apply_move(position, move)
    return " ".join(moves)
