"""Putting one farmer where it really stands."""

from ..actions import Correction
from ..state import State, put
from .draft import Draft
from .moves import ALL_SLOTS


def all_placed(state: State) -> bool:
    return min([len(slots) for slots in state.farmers]) == state.header.number("farmers")


def standing(state: State) -> list[tuple[int, int]]:
    """Each (slot, seat) that has a farmer, in ring order."""
    return sorted([(slot, seat) for seat, slots in enumerate(state.farmers) for slot in set(slots)])


def start(state: State) -> Draft:
    """Which farmer stands wrong. There is none to choose until all are placed."""

    def then(farmer: tuple[int, int]) -> Draft:
        slot, seat = farmer
        colour, slots = state.header.players[seat], state.farmers[seat]
        return Draft(
            state,
            "really_on",
            "slot",
            [to for to in ALL_SLOTS if to != slot],
            lambda to: Correction(
                "farmers", colour, tuple(sorted(put(slots, slots.index(slot), to)))
            ),
            colour=colour,
            slot=slot,
        )

    return Draft(state, "which_farmer", "farmer", standing(state) * all_placed(state), then)
