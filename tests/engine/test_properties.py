"""What holds in every game, checked on seeded random ones."""

import itertools
import random

import pytest

from finca.actions import Delivery, Stop
from finca.errors import Refusal
from finca.game import Game
from finca.notation import parse
from finca.pieces import BONUS_TILES, DECK, DROUGHT, FINCAS, GOODS, copies, picture, value
from finca.report import report
from finca.state import OVER, PLAYING
from finca.turns.cart import Cart
from finca.turns.naming import any_tile
from host_tools import records
from tests.odd_positions import is_legal
from tools import autoplay

SEEDS = range(25)


def states(game):
    replayed = Game(game.header)
    for line in game.lines:
        replayed.play(line)
        yield replayed.state


def test_the_deck_passes_the_rulebooks_own_check():
    tiles = [tile for tile in DECK for _ in range(copies(tile))]
    assert len(tiles) == 42
    assert sum(map(value, tiles)) == 153
    assert [sum(column) for column in zip(*map(picture, tiles), strict=True)] == [18] * 6
    assert len(set(FINCAS)) == 10


@pytest.mark.parametrize("seed", SEEDS)
def test_pieces_are_conserved(seed):
    """The supply is derived, so it is followed here by counting what each action moves."""
    game = autoplay.random_game(seed)
    header, before = game.header, Game(game.header).state
    supply = [18] * 6
    for line, state in zip(game.lines, states(game), strict=True):
        action, hands = parse(line), [sum(column) for column in zip(*before.goods, strict=True)]
        for kind, name, count in state.notes:
            if kind == "refill":
                good = GOODS.index(name)
                supply[good], hands[good] = supply[good] + hands[good], 0
            elif kind == "harvest":
                supply[GOODS.index(name)] -= count
                hands[GOODS.index(name)] += count
            elif kind == "drought":
                supply = [count - 2 for count in supply]
        for stop in getattr(action, "stops", ()):
            supply = [count + paid for count, paid in zip(supply, stop.pay, strict=True)]
        assert [state.supply(good) for good in range(6)] == supply
        assert min(supply) >= 0 and min(map(min, state.goods)) >= 0
        assert min(state.carts) >= 0 and state.free_carts() >= 0
        assert sum(state.left) + sum(map(len, state.tiles)) == 40
        assert sorted(sum(state.bonus, tuple(state.bonus_left()))) == sorted(BONUS_TILES)
        if state.phase == PLAYING:
            assert {len(slots) for slots in state.farmers} == {header.number("farmers")}
        before = state
    assert game.state.phase == OVER


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_and_redo_retrace_every_state(seed):
    game = autoplay.random_game(seed)
    seen = [report(state) for state in (Game(game.header).state, *states(game))]
    lot = random.Random(seed)
    for target in [0, len(seen) - 1, *lot.choices(range(len(seen)), k=8)]:
        while game.depth != target:
            game.play("undo" if game.depth > target else "redo")
            assert report(game.state) == seen[game.depth]


def test_undo_reaches_the_start_of_a_long_game():
    game = autoplay.long_game(1, 900, undo_share=0)
    digests = [state.digest() for state in (Game(game.header).state, *states(game))]
    while game.depth:
        game.play("undo")
        assert game.state.digest() == digests[game.depth]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_refusal_changes_nothing(seed):
    played, strangers = autoplay.random_game(seed), autoplay.random_game(seed + 100).lines
    game, lot, refused = Game(played.header), random.Random(seed), 0
    for line in played.lines:
        before = (game.digest(), report(game.state), game.count, game.can_redo())
        try:
            game.play(lot.choice(strangers))
        except Refusal:
            refused += 1
            assert (game.digest(), report(game.state), game.count, game.can_redo()) == before
        else:
            game.play("undo")
        game.play(line)
    assert refused > 20
    assert report(game.state) == report(played.state)


def test_a_record_written_and_read_is_the_same_game_on_both_pythons(tmp_path, micropython):
    games = [autoplay.random_game(seed) for seed in SEEDS]
    games += [*map(autoplay.as_tracker, games[:5]), autoplay.long_game(0, 1500)]
    paths = [tmp_path / f"{number}.finca" for number in range(len(games))]
    for game, path in zip(games, paths, strict=True):
        path.write_text(game.record())
        again = records.load(path)
        assert (again.record(), report(again.state)) == (game.record(), report(game.state))
    assert micropython("-m", "run_rules", *paths).split() == [game.digest() for game in games]


HEAPS = [heap for heap in itertools.product(range(7), repeat=6) if sum(heap) <= 6]
ODD_TILES = [*any_tile(0, 1), *any_tile(3, 4), "1crate", "2crate"]


@pytest.mark.parametrize("seed", range(4))
def test_the_payments_offered_are_exactly_those_that_the_rules_take(seed):
    lot = random.Random(seed)
    loaded = [
        s for s in states(autoplay.random_game(seed)) if s.phase == PLAYING and s.carts[s.turn]
    ]
    tried = 0
    for state in lot.sample(loaded, 3):
        heaps = [h for h in HEAPS if all(map(int.__le__, h, state.goods[state.turn])) and any(h)]
        aids = ["", *(aid for aid in ("large", "less") if aid in state.unused[state.turn])]
        for aid, region in itertools.product(aids, {state.collector, lot.randint(1, 10)}):
            cart = Cart(state, aid)
            if not state.left[region - 1] or state.top[region - 1] == DROUGHT:
                continue
            finca = "fig+lemon" if cart.asks_finca(region) else ""
            for tile in (*DECK, *ODD_TILES):
                offered = cart.payments(region, tile)
                assert bool(offered) == cart.can_pay(region, tile)
                complete = {p for p in offered if cart.add(Stop(region, tile, p)).is_complete()}
                legal = {
                    h
                    for h in heaps
                    if is_legal(state, Delivery((Stop(region, tile, h, finca),), aid))
                }
                assert complete == legal
                tried += 1
    assert tried
