"""Which tiles lay face up in a game whose record names them only when they are delivered."""

from ..actions import Action, Delivery
from ..pieces import DROUGHT, DROUGHTS, REGIONS
from ..state import State, put


def as_they_lay(states: list[State], actions: list[Action]) -> list[State]:
    """Each position with the tiles that the record names later. `actions[n]` follows `states[n]`.

    An order lies on its stack until it is delivered, and a finca tile until its stack is empty. A
    correction of a stack's height hides what lay there before it.
    """
    filled = [states[-1]]
    for index in range(len(actions) - 1, -1, -1):
        state, action, later = states[index].copy(), actions[index], filled[-1]
        stops = {s.region: s for s in action.stops} if isinstance(action, Delivery) else {}
        # This delivery's own tiles come first, in case a correction has left too many droughts.
        for at in sorted(range(REGIONS), key=lambda at: at + 1 not in stops):
            stop = stops.get(at + 1)
            top, finca = later.top[at], later.finca[at]
            if stop:
                top, finca = stop.tile, stop.finca or finca
            elif state.left[at] != later.left[at]:
                top = ""
            if top == DROUGHT and state.droughts_seen() >= DROUGHTS:
                top = ""
            if state.left[at]:
                state.top = put(state.top, at, state.top[at] or top)
                state.finca = put(state.finca, at, state.finca[at] or finca)
        filled.append(state)
    filled.reverse()
    return filled


def unknown(state: State) -> tuple[list[int], list[int]]:
    """The regions whose face-up order is not known, and those whose finca tile is not."""
    regions = [at + 1 for at in range(REGIONS) if state.left[at]]
    return [r for r in regions if not state.top[r - 1]], [
        r for r in regions if not state.finca[r - 1]
    ]
