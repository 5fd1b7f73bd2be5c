"""Seeded games that corrections have brought into positions which play alone seldom reaches."""

import contextlib
import random

from finca import rules
from finca.errors import Refusal
from finca.game import Game
from finca.header import Header
from finca.mill import deal
from finca.pieces import COLOURS, DECK, FINCAS, GOODS, MODULES, write_goods

TILES = (*DECK, "drought", "1crate", "2crate", "1fig+1olive", "4almond+2lemon", "6grape")


def odd_game(seed):
    lot = random.Random(seed)
    header = Header()
    header.players = COLOURS[: lot.randint(2, 3)]
    header.modules = tuple(module for module in MODULES if lot.random() < 0.85)
    header.mill = deal("drought" in header.modules, lot.randrange)
    header.collector = lot.randint(1, 10) if "drought" in header.modules else 0
    header.options = {"farmers": lot.randint(1, 2), "goods": lot.choice((10, 10, 18))}
    game = Game(header)
    for line in _lines(lot, header):
        # As a stored game is read: it may hold a finca tile twice.
        with contextlib.suppress(Refusal):
            game.replay(line)
    return game


def _lines(lot, header):
    def some(pool, most):
        return " ".join(lot.choices(pool, k=lot.randint(0, most))) or "none"

    for colour in header.players:
        slots = sorted(lot.choices(range(1, 13), k=header.number("farmers")))
        if lot.random() < 0.97:
            yield f"set farmers {colour} " + " ".join(map(str, slots))
        counts = (0, 0, 0, 1, 1, 2, 3) if colour == "red" else (0, 0, 3, 7, 8)
        yield f"set goods {colour} " + write_goods([lot.choice(counts) for _ in GOODS])
        yield f"set carts {colour} {lot.choice((0, 1, 1, 1, 2))}"
        yield f"set tiles {colour} " + some(TILES, 4)
        if lot.random() < 0.3:
            yield f"set unused {colour} " + some(("double", "gust", "large", "less", "token"), 3)
        if lot.random() < 0.3:
            yield f"set bonus {colour} " + some("4567", 4)
    for region in range(1, 11):
        yield f"set stack {region} {lot.choice((0, 1, 1, 2, 4, 4))}"
        if lot.random() < 0.7:
            yield f"reveal {region} " + lot.choice(TILES + DECK[:12] + ("drought",) * 6)
        if lot.random() < 0.6:
            yield f"reveal {region} finca " + FINCAS[region - 1]
    yield "set fincas yellow " + " ".join(lot.sample(FINCAS, lot.choice((1, 1, 2, 3, 10))))
    for chance, line in (
        (0.06, "set tiles yellow " + " ".join(["1fig"] * lot.randint(36, 40))),
        (0.04, "set tiles red " + " ".join(["3almond+2grape"] * 33)),
        (0.10, "set mode tracker"),
        (0.05, "end"),
    ):
        if lot.random() < chance:
            yield line


def is_legal(state, action):
    try:
        rules.apply(state, action)
    except Refusal:
        return False
    return True
