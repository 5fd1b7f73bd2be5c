"""Fit the computer player's weights by self-play, and write them to finca/player/weights.py.

It starts from weights that know only that goods and carts are worth having. Each round plays
games without look-ahead, then solves for the weights under which a position's worth best predicts
the worth of the positions after it (least-squares temporal difference, LSTD(λ)).
"""

import argparse
import itertools
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from finca import rules, scoring
from finca.player import levels, outlook, weights
from finca.player.outlook import Outlook
from finca.player.table import Table
from finca.state import OVER, State

# The arena's deals stay below this seed.
FIRST_SEED = 1_000_000
_PLAYERS = (2, 2, 2, 3, 2, 2, 2, 4)
# A little misjudgement lets the games visit what the weights so far would pass over.
_PLAN: "levels.Plan" = (0, 80, ())
_LAMBDA = 0.6
# How much of the earlier rounds' evidence a round keeps, and how hard weights are pulled to zero.
_MEMORY = 0.75
_RIDGE = 3.0
_MAX_TURNS = 300
# Where a hand's terms count its goods, its first cart, and the unused tiles but for the large cart.
_GOODS, _CART, _UNUSED = 1, 18, slice(-4, None)
_HEAD = '''"""Written by `make tune`: hundredths of a point for each term that outlook.py counts.

The rows are for what is won; for a hand, waiting and on turn; and for farmers, waiting and on turn.
EARLY holds far from the end and LATE one tile before it, with a blend in between.
"""

# fmt: off
'''
Floats = NDArray[np.floating]


def terms(state: State, view: Outlook, seat: int) -> list[tuple[int, ...]]:
    """A seat's terms, in the rows of the weights."""
    hand = view.hand_terms(
        seat, state.goods[seat], state.carts[seat], state.collector, state.unused[seat]
    )
    mill = view.mill_terms(state.farmers[seat], outlook.crowds(state), state.carts[seat])
    no_hand, no_mill = (0,) * len(hand), (0,) * len(mill)
    rows = [no_hand, hand, no_mill, mill] if seat == state.turn else [hand, no_hand, mill, no_mill]
    return [view.won_terms(seat), *rows]


def positions(seed: int) -> list[State]:
    """A game's positions as the player judges them: after each turn, before any tile turns up."""
    table = Table(seed, _PLAYERS[seed % len(_PLAYERS)])
    states: list[State] = []
    while table.game.state.phase != OVER and len(states) < _MAX_TURNS:
        ranking = levels.rank(table.game.state, _PLAN, table.lot.below(1 << 30))
        action = levels.finish(ranking)[0][2]
        states.append(rules.apply(table.game.state, action))
        table.play(action)
    return states


def evidence(states: list[State]) -> tuple[Floats, Floats]:
    """One game's share of both sides of the equations."""
    seats = range(len(states[0].goods))
    views = [Outlook(state) for state in states]
    counted = np.array(
        [[sum(terms(view.state, view, seat), ()) for seat in seats] for view in views], float
    )
    late = np.array([outlook.lateness(view.distance) / 64 for view in views])[:, None, None]
    features = np.concatenate([counted * (1 - late), counted * late], axis=2)
    if states[-1].phase == OVER:
        features[-1] = 0
    scores = np.array([[100.0 * scoring.score(state, seat) for seat in seats] for state in states])
    features -= features.mean(axis=1, keepdims=True)
    scores -= scores.mean(axis=1, keepdims=True)
    gaps = np.subtract.outer(np.arange(len(states) - 1), np.arange(len(states) - 1))
    traces = np.tensordot(np.tril(_LAMBDA ** np.abs(gaps)), features[:-1], 1)
    both = ([0, 1], [0, 1])
    return (
        np.tensordot(traces, features[:-1] - features[1:], both),
        np.tensordot(traces, np.diff(scores, axis=0), both),
    )


def adopt(solution: Floats, lengths: list[int]) -> None:
    tables = [np.split(half, np.cumsum(lengths)[:-1]) for half in np.split(np.rint(solution), 2)]
    for table in tables:
        for hand in table[1:3]:
            # A tile can always be kept for its points. A player who thinks less of it wastes it,
            # and the next round's games would prove that player right.
            hand[_UNUSED] = np.maximum(hand[_UNUSED], 0)
    weights.EARLY, weights.LATE = (tuple(tuple(map(int, row)) for row in each) for each in tables)


def tune(rounds: int, games: int) -> None:
    start = Table(FIRST_SEED).game.state
    lengths = [len(row) for row in terms(start, Outlook(start), 0)]
    hand = np.zeros(lengths[1])
    hand[[_GOODS, _CART]] = (50, 100)
    first = np.concatenate([np.zeros(lengths[0]), hand, hand, np.zeros(2 * lengths[3])])
    adopt(np.tile(first, 2), lengths)
    size = 2 * sum(lengths)
    left, right = np.zeros((size, size)), np.zeros(size)
    seeds = itertools.count(FIRST_SEED)
    for number in range(1, rounds + 1):
        left, right = _MEMORY * left, _MEMORY * right
        for seed in itertools.islice(seeds, number * games):
            more_left, more_right = evidence(positions(seed))
            left, right = left + more_left, right + more_right
        adopt(np.linalg.solve(left + _RIDGE * np.eye(size), right), lengths)
        print(f"round {number}: {number * games} games, {time.process_time():.0f} s so far")


def source() -> str:
    tables = (("EARLY", weights.EARLY), ("LATE", weights.LATE))
    return _HEAD + "".join(
        f"{name}: tuple[tuple[int, ...], ...] = (\n" + "".join(map(_row, table)) + ")\n"
        for name, table in tables
    )


def _row(row: tuple[int, ...]) -> str:
    lines = [", ".join(map(str, row[at : at + 16])) for at in range(0, len(row), 16)]
    return "    (" + ",\n     ".join(lines) + "),\n"


def main() -> None:
    parser = argparse.ArgumentParser("make tune", description=__doc__)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--games", type=int, default=100, help="round N plays N times so many")
    parser.add_argument("--output", type=Path, default=Path(weights.__file__))
    args = parser.parse_args()
    tune(args.rounds, args.games)
    args.output.write_text(source())


if __name__ == "__main__":
    main()
