"""What a referee can work out from the pieces in sight. None of it gives a score away."""

from .island import finca_counts
from .mill import landing, owed
from .pieces import FINCAS, GOODS, REGIONS, SLOTS, value
from .state import PLAYING, State


def scarcest(state: State) -> list[int]:
    """The goods nearest to a refill. One that nobody holds has nothing to be refilled from."""
    held = [good for good in range(6) if any(hand[good] for hand in state.goods)]
    least = min([state.supply(good) for good in held] or [0])
    return [good for good in held if state.supply(good) == least]


def refilling_moves(state: State, good: int) -> list[int]:
    """The slots from which a farmer's move, as the mill stands, can force this good's refill."""
    slots = []
    for slot in range(1, SLOTS + 1):
        if state.phase == PLAYING and state.crowd(slot):
            to = landing(state, slot)[0]
            blade = state.header.mill[to - 1]
            gives = blade == GOODS[good] or blade not in GOODS
            if gives and owed(state, slot, to) > state.supply(good):
                slots.append(slot)
    return slots


def shortest_end(state: State) -> tuple[int, list[int]]:
    """The fewest tiles whose delivery ends the game, and the regions that hold them."""
    needed = max(0, state.header.number("fincas") - state.left.count(0))
    stacks = sorted([(state.left[i], i + 1) for i in range(REGIONS) if state.left[i]])[:needed]
    return sum([left for left, _ in stacks]), sorted([region for _, region in stacks])


def open_fincas(state: State) -> list[str]:
    """The finca tiles that can still be won. Where a region's is not known, the 2009 mix stands in."""
    known = [finca for finca in state.finca if finca]
    if len(known) >= REGIONS - state.left.count(0):
        return known
    gone = known + list(state.boxed) + [finca for held in state.fincas for finca in held]
    return known + [finca for finca in FINCAS if finca not in gone]


def standings(state: State, finca: str) -> list[tuple[int, int]]:
    """The (count, seat) of each player who has any of a finca tile's goods, the most first."""
    counts = finca_counts(state, finca)
    order = sorted([(-counts[seat], seat) for seat in range(len(counts)) if counts[seat]])
    return [(-count, seat) for count, seat in order]


def lacking(state: State, seat: int) -> list[int]:
    """The tile values that a player lacks for their next bonus set."""
    values = [value(tile) for tile in state.tiles[seat]]
    return [size for size in range(1, 7) if values.count(size) <= len(state.bonus[seat])]
