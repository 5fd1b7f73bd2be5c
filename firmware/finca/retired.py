"""What finca.choices held before finca.turns. Only CPython reads this file: see moved.py."""

from .island import drought_regions, placed_fincas
from .state import State
from .turns import Trip, moves
from .turns.cart import Cart
from .turns.naming import any_finca, any_tile
from .turns.special import after_step

__all__ = ["Cart", "after_step", "any_finca", "any_tile", "drought_regions", "placed_fincas"]


def farmer_slots(state: State, seat: int) -> list[int]:
    return list(moves.farmer_slots(state, seat))


def asks_good(state: State, slot: int) -> bool:
    """Whether reaching this slot needs a `take`."""
    return not state.tracker and state.header.mill[slot - 1] in ("wild", "collector")


def collector_regions(state: State, slot: int) -> list[int]:
    """Where a farmer that moves to this slot can send the collector; nowhere, from most slots."""
    moved = Trip(state, slot, slot).moves_collector
    return [region for region in moves.ALL_REGIONS if moved and region != state.collector]
