"""The `set` actions, which bring the state into line with the table and earn nothing."""

from .actions import Correction
from .errors import Illegal
from .island import check_fincas, check_tiles
from .pieces import ACTION_TILES, DROUGHT, GOODS, NO_GOODS, REGIONS, STACK
from .state import PLACING, State, put, starting_unused


def correct(state: State, action: Correction) -> None:
    what, numbers = action.what, action.numbers
    if state.tracker and what in ("goods", "stack", "left", "fincas", "bonus"):
        raise Illegal("not_counted")
    if state.header.mode == "island" and what in ("farmers", "carts", "turn", "mode"):
        raise Illegal("no_turns")
    if what == "scores":
        from . import totals

        totals.apply(state, action)  # type: ignore[arg-type]
    elif action.colour:
        _correct_player(state, state.header.seat(action.colour), action)
    elif what in ("stack", "left"):
        state.left = put(state.left, numbers[0] - 1, numbers[1])
        if what == "stack" or not numbers[1]:
            state.top = put(state.top, numbers[0] - 1, "")
    elif what == "collector":
        _need(state, "drought")
        state.collector = numbers[0]
        state.note("collector", "", numbers[0])
    else:
        _stop_counting(state)


def _correct_player(state: State, seat: int, action: Correction) -> None:
    what, numbers, names = action.what, action.numbers, action.names
    farmers = state.header.number("farmers")
    if what == "farmers":
        if len(numbers) != farmers:
            raise Illegal("farmer_count", farmers)
        state.farmers = put(state.farmers, seat, tuple(sorted(numbers)))
    elif what == "turn":
        if state.phase == PLACING and len(state.farmers[seat]) == farmers:
            raise Illegal("all_placed", action.colour)
        state.turn = seat
    elif what == "goods":
        state.goods = put(state.goods, seat, numbers)
        _check_supply(state)
    elif what == "carts":
        state.carts = put(state.carts, seat, numbers[0])
        if state.free_carts() < 0:
            raise Illegal("too_many", state.header.number("carts"))
    elif what == "tiles":
        if state.tracker and any(t != DROUGHT and t not in state.tiles[seat] for t in names):
            raise Illegal("droughts_only")
        state.tiles = put(state.tiles, seat, names)
        check_tiles(state)
        _check_supply(state)
    elif what == "drought":
        _hand_over_drought(state, seat, numbers[0])
    elif what == "fincas":
        state.fincas = put(state.fincas, seat, names)
        check_fincas(state)
    elif what == "bonus":
        _set_bonus(state, seat, numbers)
    elif what == "unused":
        _set_unused(state, seat, names)
    else:
        state.totals = put(state.totals, seat, numbers[0] if numbers else None)
        state.goods_left = put(state.goods_left, seat, None)


def _hand_over_drought(state: State, seat: int, region: int) -> None:
    if state.top[region - 1] == DROUGHT:
        state.top = put(state.top, region - 1, "")
    state.tiles = put(state.tiles, seat, state.tiles[seat] + (DROUGHT,))
    check_tiles(state)
    _check_supply(state)
    state.note("drought")


def _need(state: State, module: str) -> None:
    if module not in state.header.modules:
        raise Illegal("module_off", module)


def _check_supply(state: State) -> None:
    for good in range(6):
        if state.supply(good) < 0:
            raise Illegal("short_supply", GOODS[good])


def _set_bonus(state: State, seat: int, tiles: tuple[int, ...]) -> None:
    state.bonus = put(state.bonus, seat, tiles)
    for tile in tiles:
        _need(state, "bonus")
        if sum([held.count(tile) for held in state.bonus]) > 1:
            raise Illegal("bonus_taken", tile)


def _set_unused(state: State, seat: int, names: tuple[str, ...]) -> None:
    for name in names:
        _need(state, "actions" if name in ACTION_TILES else "drought")
        if names.count(name) > 1:
            raise Illegal("too_many", 1)
    unused = tuple([name for name in starting_unused(state.header) if name in names])
    state.unused = put(state.unused, seat, unused)


def _stop_counting(state: State) -> None:
    state.tracker = True
    state.goods = (NO_GOODS,) * len(state.goods)
    state.left = (STACK,) * REGIONS
    state.top = tuple([tile if tile == DROUGHT else "" for tile in state.top])
    state.finca = ("",) * REGIONS
