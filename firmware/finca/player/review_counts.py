"""What a turn brought and cost, counted and not estimated."""

from .. import scoring
from ..actions import Action, Delivery
from ..state import State


def noted(after: State, kind: str) -> int:
    """How many goods ("harvest") or "carts" the turn that led here took."""
    return sum([number for each, _, number in after.notes if each == kind])


def points(before: State, after: State) -> int:
    """What the turn won for its player. A spent action tile is not set against it."""
    old, new = [scoring.itemise(state, before.turn) for state in (before, after)]
    won = scoring.ITEMS.index("actions")
    return sum(new[:won]) - sum(old[:won])


def refill_losses(before: State, action: Action, after: State) -> list[int]:
    """How many goods each seat had to return in a turn."""
    lost = [sum(old) - sum(new) for old, new in zip(before.goods, after.goods)]
    paid = sum([sum(stop.pay) for stop in action.stops]) if isinstance(action, Delivery) else 0
    lost[before.turn] += noted(after, "harvest") - paid
    return lost
