"""The rules of the mill: placing, moving and harvesting. Each changes the state given."""

from .actions import Step
from .errors import Illegal
from .pieces import COLLECTOR, GOODS, SLOTS, WILD
from .state import State, put

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def deal(drought: bool, random: "Callable[[int], int]") -> tuple[str, ...]:
    """A shuffled mill. `random(n)` gives a number below n."""
    pool = list(GOODS + GOODS)
    if drought:
        pool = [pool.pop(random(len(pool))) for _ in range(SLOTS - 2)] + [WILD, COLLECTOR]
    return tuple([pool.pop(random(len(pool))) for _ in range(SLOTS)])


def landing(state: State, slot: int) -> tuple[int, int]:
    """Where a farmer that leaves this slot lands, and how many lines it crosses."""
    reach = slot - 1 + state.crowd(slot)
    return reach % SLOTS + 1, reach // 6 - (slot - 1) // 6


def owed(state: State, slot: int, to: int) -> int:
    """How many goods a farmer earns by going from one slot to the other."""
    if state.header.mill[to - 1] == COLLECTOR:
        return 2
    return state.crowd(to) + (slot != to)


def place(state: State, step: Step) -> None:
    if step.collector:
        raise Illegal("collector_stays")
    _stand(state, state.turn, 0, step.slot)
    _harvest(state, step.slot, step.take, 1)


def move(state: State, owner: int, step: Step) -> None:
    """Move one of the owner's farmers. All that it earns goes to the player whose turn it is."""
    if step.slot not in state.farmers[owner]:
        raise Illegal("no_farmer", state.header.players[owner], step.slot)
    to, lines = (step.to, 0) if step.to else landing(state, step.slot)
    count = owed(state, step.slot, to)
    _stand(state, owner, step.slot, to)
    _harvest(state, to, step.take, count)
    if lines:
        _take_carts(state, lines)
    if state.header.mill[to - 1] == COLLECTOR:
        if step.collector in (0, state.collector):
            raise Illegal("move_collector")
        state.collector = step.collector
        state.note("collector", "", step.collector)
    elif step.collector:
        raise Illegal("collector_stays")


def refill(state: State, good: int, needed: int) -> None:
    """Every player returns all of a good, if the supply holds fewer than needed."""
    if state.supply(good) < needed:
        for seat, hand in enumerate(state.goods):
            state.goods = put(state.goods, seat, put(hand, good, 0))
        state.note("refill", GOODS[good])


def _stand(state: State, owner: int, slot: int, to: int) -> None:
    slots = list(state.farmers[owner])
    if slot:
        slots.remove(slot)
    slots.append(to)
    slots.sort()
    state.farmers = put(state.farmers, owner, tuple(slots))
    state.note("land", "", to)


def _harvest(state: State, slot: int, take: int | None, count: int) -> None:
    blade = state.header.mill[slot - 1]
    if blade not in (WILD, COLLECTOR):
        if take is not None:
            raise Illegal("no_choice", slot, blade)
        take = GOODS.index(blade)
    elif take is None and not state.tracker:
        raise Illegal("name_good", slot)
    if take is not None and not state.tracker:
        if state.supply(take) < count:
            refill(state, take, count)
            count = min(count, state.supply(take))
        hand = state.goods[state.turn]
        state.goods = put(state.goods, state.turn, put(hand, take, hand[take] + count))
    state.note("harvest", WILD if take is None else GOODS[take], count)


def _take_carts(state: State, count: int) -> None:
    if state.free_carts() < count:
        state.carts = (0,) * len(state.carts)
        state.note("carts_back")
        count = min(count, state.free_carts())
    state.carts = put(state.carts, state.turn, state.carts[state.turn] + count)
    state.note("carts", "", count)
