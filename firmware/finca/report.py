"""The state as plain dicts and lists, ready for JSON."""

from . import scoring
from .pieces import GOODS, REGIONS
from .state import State


def report(state: State) -> dict[str, object]:
    header = state.header
    island = header.mode == "island"
    return {
        "phase": state.phase,
        "mode": "island" if island else "tracker" if state.tracker else "referee",
        "turn": state.colour() if state.has_turn() else None,
        "mill": list(header.mill) or None,
        "collector": state.collector or None,
        "supply": _by_good(state, tuple([state.supply(good) for good in range(6)])),
        "carts": None if island else state.free_carts(),
        "bonus": state.bonus_left(),
        "droughts": {"face_up": state.droughts_up(), "taken": state.droughts_taken()},
        "regions": {str(index + 1): _region(state, index) for index in range(REGIONS)},
        "players": {colour: _player(state, seat) for seat, colour in enumerate(header.players)},
        "winners": scoring.winners(state),
    }


def _by_good(state: State, counts: tuple[int, ...]) -> dict[str, int] | None:
    return None if state.tracker else {GOODS[good]: counts[good] for good in range(6)}


def _region(state: State, index: int) -> dict[str, object]:
    return {
        "left": None if state.tracker else state.left[index],
        "top": state.top[index] or None,
        "finca": state.finca[index] or None,
    }


def _player(state: State, seat: int) -> dict[str, object]:
    points = scoring.itemise(state, seat)
    return {
        "name": state.header.names.get(state.header.players[seat]),
        "computer": state.header.computers.get(state.header.players[seat]),
        "farmers": list(state.farmers[seat]),
        "goods": _by_good(state, state.goods[seat]),
        "carts": None if state.header.mode == "island" else state.carts[seat],
        "tiles": list(state.tiles[seat]),
        "fincas": list(state.fincas[seat]),
        "bonus": list(state.bonus[seat]),
        "unused": list(state.unused[seat]),
        "points": {item: points[index] for index, item in enumerate(scoring.ITEMS)},
        "total": state.totals[seat],
        "goods_left": state.goods_left[seat] if state.tracker else sum(state.goods[seat]),
        "score": scoring.score(state, seat),
    }
