"""The moves that spend something: the double move, the gust and the movement token."""

from .. import mill
from ..actions import Move, Step
from ..errors import Illegal
from ..pieces import TOKEN
from ..state import State
from .draft import Draft
from .moves import ALL_SLOTS, Trip, farmer_slots

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .draft import Next


def start(state: State, name: str) -> Draft:
    if name == TOKEN:
        return _token(state)
    return double(state) if name == "double" else _gust(state)


def after_step(state: State, step: Step) -> State:
    """The position between the two moves of a double."""
    between = state.copy()
    mill.move(between, state.turn, step)
    return between


def double(state: State, steps: tuple[Step, ...] = ()) -> Draft:
    def then(step: Step) -> "Next":
        if steps:
            return Move("double", steps + (step,))
        return double(after_step(state, step), (step,))

    return _own_farmer(
        state,
        "second_move" if steps else "first_move",
        lambda slot: Trip(state, slot).finish(then),
        lambda slot: Trip(state, slot),
    )


def _gust(state: State) -> Draft:
    def destination(slot: int) -> Draft:
        return Draft(
            state,
            "gust_to",
            "slot",
            ALL_SLOTS,
            lambda to: Trip(state, slot, to).finish(lambda step: Move("gust", (step,))),
            None,
            lambda to: Trip(state, slot, to),
            slot=slot,
        )

    return _own_farmer(state, "gust_from", destination, None)


def _token(state: State) -> Draft:
    """The blade comes first, since the harvest is the same whoever owns the farmer."""
    header = state.header

    def whose(slot: int) -> "Next":
        def move(owner: str) -> "Next":
            return Trip(state, slot).finish(lambda step: Move(TOKEN, (step,), owner))

        owners = [each for each in header.players if slot in state.farmers[header.seat(each)]]
        if len(owners) == 1:
            return move(owners[0])
        return Draft(
            state,
            "whose",
            "player",
            owners,
            move,
            lambda c: Illegal("no_farmer", c, slot) if c in header.players else None,
            lambda _: Trip(state, slot),
            slot=slot,
        )

    return Draft(
        state,
        TOKEN,
        "slot",
        [slot for slot in ALL_SLOTS if state.crowd(slot)],
        whose,
        lambda slot: Illegal("empty_blade", slot) if slot in ALL_SLOTS else None,
        lambda slot: Trip(state, slot),
    )


def _own_farmer(
    state: State,
    question: str,
    then: "Callable[[int], Next]",
    preview: "Callable[[int], Trip] | None",
) -> Draft:
    return Draft(
        state,
        question,
        "slot",
        farmer_slots(state, state.turn),
        then,
        lambda slot: Illegal("no_farmer", state.colour(), slot) if slot in ALL_SLOTS else None,
        preview,
    )
