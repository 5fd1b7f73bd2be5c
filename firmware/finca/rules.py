"""Turn order, and which rule an action goes to."""

from . import island, mill
from .actions import Action, Correction, Delivery, Move, Reveal
from .corrections import correct
from .errors import Illegal
from .pieces import TOKEN
from .state import OVER, PLACING, PLAYING, State, put, starting_unused


def apply(before: State, action: Action) -> State:
    """The state after any action but undo, redo and mend. The state given is never changed."""
    state = before.copy()
    if isinstance(action, Correction):
        correct(state, action)
    elif state.phase == OVER:
        raise Illegal("over")
    elif isinstance(action, (Move, Delivery)):
        _take_turn(state, action)
    elif isinstance(action, Reveal):
        island.reveal(state, action)
    elif action.verb == "end":
        state.phase = OVER
    else:
        raise ValueError(action.verb)
    if state.phase == PLACING:
        _find_placer(state)
    return state


def _take_turn(state: State, action: "Move | Delivery") -> None:
    if state.header.mode == "island":
        raise Illegal("no_turns")
    if (action.verb == "place") != (state.phase == PLACING):
        raise Illegal("place_first" if state.phase == PLACING else "placing_done")
    state.note("turn", state.colour())
    if isinstance(action, Delivery):
        if action.aid:
            _spend(state, action.aid)
        island.deliver(state, action)
    elif action.verb == "place":
        mill.place(state, action.steps[0])
    else:
        if action.verb != "move":
            _spend(state, action.verb)
        owner = state.header.seat(action.owner) if action.owner else state.turn
        for step in action.steps:
            mill.move(state, owner, step)
    state.turn = (state.turn + 1) % len(state.farmers)


def _spend(state: State, name: str) -> None:
    unused = state.unused[state.turn]
    if name not in starting_unused(state.header):
        raise Illegal("module_off", "drought" if name == TOKEN else "actions")
    if name not in unused:
        raise Illegal("used", state.colour(), name)
    state.unused = put(state.unused, state.turn, tuple([kept for kept in unused if kept != name]))


def _find_placer(state: State) -> None:
    """Pass over players whose farmers all stand. Once all do, the first player starts."""
    seats = len(state.farmers)
    for _ in range(seats):
        if len(state.farmers[state.turn]) < state.header.number("farmers"):
            return
        state.turn = (state.turn + 1) % seats
    state.phase = PLAYING
    state.turn = 0
