"""The calls into bgsage's compiled module, which take and give our own types.

Its public `cube_action` loads every network anew on each call, which takes longer than the search.
The compiled module promises no stability, so its version is pinned, and a test compares the two.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from games.backgammon.analysis import Chances, CubeAnalysis
from games.backgammon.board import BAR, Board, Side
from games.backgammon.position import Dice, Position
from games.backgammon.race import is_bear_off
from games.backgammon.rollout import TRIALS_A_ROUND, TRUNCATION, Estimate

Cells = tuple[int, ...]
"""A board as the engine takes it: the opponent's bar, the roller's 24 points, and their bar."""

_ONE_AT_A_TIME = Lock()  # trials keep their state in the engine's object
_IN_ITS_FOLDER = Lock()  # all threads share the working folder


class Value(NamedTuple):
    """A board's value to the side that has just moved."""

    equity: float
    chances: Chances


@dataclass(frozen=True)
class _Sage:
    module: Any
    weights: Any
    """The kind, the files and the sizes of the neural networks."""
    bearoffs: Any
    strategy: Any


@cache
def _sage() -> _Sage:
    import bgsage  # only a worker may load it, and some machines lack it  # noqa: I001
    import bgbot_cpp  # second, since on Windows bgsage says where its libraries are

    weights, bearoffs = bgsage.default_weights(), bgbot_cpp.BearoffDB()
    with _openable([bgsage.weights.bearoff_db_path() or ""]) as (name,):
        if not bearoffs.load(name):
            raise ImportError("Its bear-off database cannot be read.")
    networks = _with_networks(bgbot_cpp.create_strategy, weights)
    return _Sage(bgbot_cpp, weights, bearoffs, bgbot_cpp.BearoffStrategy(networks, bearoffs))


def _with_networks(create: Any, weights: Any, **settings: int) -> Any:
    with _openable(weights.weight_paths_list) as names:
        return create(weights.strategy_type, names, weights.hidden_sizes_list, **settings)


@contextmanager
def _openable(paths: list[str]) -> Iterator[list[str]]:
    """Name files for the engine, which on Windows cannot open a path with a letter such as é.

    Only then does it work from their folder, since a process may be unable to return to its own.
    """
    if "".join(paths).isascii():
        yield paths
        return
    folder = os.path.commonpath([Path(path).parent for path in paths])
    with _IN_ITS_FOLDER, chdir(folder):
        yield [os.path.relpath(path, folder) for path in paths]


def cells(board: Board) -> Cells:
    """Convert a board to the engine's form, with White as the roller."""
    return (board.red[BAR], *board.vector[:BAR])


def one_ply_values(position: Position, dice: Dice) -> list[tuple[float, Cells, Sequence[float]]]:
    """Rate at 1-ply each board that the roller can reach, as `(equity, board, raw chances)`.

    A review makes some 400 of these evaluations a turn, so they are wrapped in nothing.
    """
    position, sage = position.for_roller(), _sage()
    module, before, owner = sage.module, cells(position.board), _owner(position)
    away, jacoby = _away(position), position.jacoby and not position.length
    found, has_cube = [], not position.is_cubeless
    for after in module.possible_moves(before, *dice) or [before]:
        probs = sage.strategy.evaluate_board(after, before)["probs"]
        life = module.cube_efficiency(probs, module.is_race(after), *module.pip_counts(after))
        life *= has_cube
        equity = module.cl2cf(probs, position.cube, owner, life, *away, position.crawford, jacoby)
        found.append((equity, tuple(after), probs))
    return found


@lru_cache(maxsize=1024)  # the buttons of an analysis ask about the same plays again
def value(position: Position, after: Cells, plies: int) -> Value:
    """Rate the roller's play to `after`, against the opponent's best cube action and play."""
    position, sage = position.for_roller(), _sage()
    reply = replace(position, turn=Side.RED)
    found = sage.module.cubeful_probs_and_equity_nply(
        sage.module.flip_board(after),
        _owner(reply),
        sage.strategy,
        plies,
        bearoff_db=sage.bearoffs,
        root_board=cells(position.board),
        cube_value=reply.cube,
        **_rules(reply),
    )
    odds = chances(found["probs"]).turned()
    return Value(
        cubeless_equity(position, odds) if position.is_cubeless else -found["equity"], odds
    )


@lru_cache(maxsize=64)  # a double and its answer are one search
def cube(position: Position, plies: int) -> CubeAnalysis:
    """Rate the roller's cube decision at 2-ply or more."""
    found = _cube_trials(_one_turn(plies, _plies_a_move(position)), position)
    odds = chances(found["probs"])
    no_double = cubeless_equity(position, odds) if position.is_cubeless else found["equity_nd"]
    return CubeAnalysis(no_double, found["equity_dt"], found["equity_dp"], found["is_beaver"], odds)


def cube_round(position: Position, seed: int) -> tuple[Estimate, Estimate]:
    """Roll out one round, for the roller's equity after no double and after a take."""
    found = _cube_trials(_rollouts(position, seed), position)
    return (
        Estimate(found["equity_nd"], found["equity_nd_se"]),
        Estimate(found["equity_dt"], found["equity_dt_se"]),
    )


def play_round(position: Position, after: Cells, seed: int) -> Estimate:
    """Roll out one round, for the roller's equity after their play to `after`."""
    position = position.for_roller()
    found = _rollouts(position, seed).cubeful_evaluate_board(
        after,
        cells(position.board),
        cube_value=position.cube,
        owner=_owner(position),
        **_trial_rules(position),
    )
    if position.is_cubeless:
        return Estimate(cubeless_equity(position, chances(found["probs"])), found["std_error"])
    return Estimate(found["cubeful_equity"], found["cubeful_se"])


def match_chance(position: Position, equity: float) -> float:
    """Convert the roller's equity to a chance to win the match, by the Kazaross XG2 table."""
    return float(_sage().module.eq2mwc(equity, *_away(position), position.cube, position.crawford))


def match_chance_after(position: Position, side: Side, points: int) -> float:
    """Return a side's chance to win the match once it wins these points, or loses them if negative.

    If a player needs one point already, the next game is after the Crawford game.
    """
    own, other = position.away(side), position.away(side.other)
    after = own - max(points, 0), other + min(points, 0)
    return float(_sage().module.get_met(*after, 1 in (own, other)))


def equity_of(position: Position, chance: float) -> float:
    """Convert the roller's chance to win the match to an equity."""
    return float(_sage().module.mwc2eq(chance, *_away(position), position.cube, position.crawford))


def cubeless_equity(position: Position, odds: Chances) -> float:
    """Return what the roller's chances are worth at this score, if nobody turns the cube again."""
    if not position.length:
        return odds.points
    probs = (odds.win, odds.gammon, odds.backgammon, odds.lose_gammon, odds.lose_backgammon)
    chance = _sage().module.cubeless_mwc(probs, *_away(position), position.cube, position.crawford)
    return equity_of(position, chance)


def effective_pips(board: Board) -> tuple[float, float] | None:
    """Return White's and Red's effective pip counts from the database, if this is a bear-off."""
    if not is_bear_off(board):
        return None
    white, red = (_sage().bearoffs.lookup_epc(cells(board), player) for player in (0, 1))
    return white, red


def chances(probs: Sequence[float]) -> Chances:
    """Convert the engine's five raw figures."""
    win, gammon, backgammon, lose_gammon, lose_backgammon = probs
    return Chances(win, gammon, lose_gammon, backgammon, lose_backgammon)


def _plies_a_move(position: Position) -> int:
    """Choose a trial's depth. At 1-ply it would ignore the bear-off database, and misplay races."""
    return 2 if _sage().module.is_race(cells(position.board)) else 1


@cache
def _one_turn(plies: int, plies_a_move: int) -> Any:
    """Make an exact search out of 36 trials of one turn, one for each roll."""
    return _trials(
        n_trials=36,
        truncation_depth=1,
        truncation_ply=plies - 1,
        decision_ply=plies_a_move,
        enable_vr=False,
    )


def _rollouts(position: Position, seed: int) -> Any:
    rollouts = _rollout_trials(_plies_a_move(position))
    rollouts.set_seed(seed)
    return rollouts


@cache
def _rollout_trials(plies_a_move: int) -> Any:
    return _trials(n_trials=TRIALS_A_ROUND, truncation_depth=TRUNCATION, decision_ply=plies_a_move)


def _trials(**settings: int) -> Any:
    sage = _sage()
    # A second thread would bring a cache of 400 MB. The threshold keeps the cube alive throughout.
    trials = _with_networks(
        sage.module.create_rollout, sage.weights, n_threads=1, ultra_late_threshold=9999, **settings
    )
    sage.module.rollout_set_bearoff_db(trials, sage.bearoffs)
    return trials


def _cube_trials(trials: Any, position: Position) -> Any:
    position = position.for_roller()
    board, rules = cells(position.board), _trial_rules(position)
    with _ONE_AT_A_TIME:
        return trials.cube_decision(board, position.cube, _owner(position), **rules)


def _owner(position: Position) -> Any:
    owners = _sage().module.CubeOwner
    if position.cube_owner is None:
        return owners.CENTERED
    return owners.PLAYER if position.cube_owner is position.turn else owners.OPPONENT


def _away(position: Position) -> tuple[int, int]:
    return position.away(position.turn), position.away(position.turn.other)


def _trial_rules(position: Position) -> dict[str, int]:
    """Return the rules for trials. A match gets no cube limit, which would ruin its equities."""
    return _rules(position) | {"max_cube_value": 0 if position.length else position.cube_limit}


def _rules(position: Position) -> dict[str, int]:
    away, is_money = _away(position), not position.length
    return {
        "away1": away[0],
        "away2": away[1],
        "is_crawford": position.crawford,
        "jacoby": position.jacoby and is_money,
        "beaver": position.beavers and is_money,
    }
