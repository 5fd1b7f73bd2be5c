"""The one turn builder, under the device's menus, the page's taps and the computer's search.

    draft = turns.start(state)
    while isinstance(draft, Draft):
        draft = draft.choose(draft.options[0])

Only plain moves stay in the Pico's memory: every other flow is imported when it is entered.
"""

from ..actions import Action, Move
from ..errors import Illegal
from ..pieces import ACTION_TILES, TOKEN
from ..state import OVER, PLACING, State, starting_unused
from .draft import Draft
from .moves import ALL_SLOTS, Trip, farmer_slots
from .orders import obstacle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, TypeAlias

    from .draft import Next

    Keep: TypeAlias = "Callable[[Draft, Iterable[Any]], Iterable[Any]]"

__all__ = ["DELIVER", "Draft", "Trip", "legal_actions", "start", "walk"]

DELIVER = "deliver"
_DELIVERIES = (DELIVER, "large", "less")


def start(state: State, naming: bool = True) -> Draft:
    """A turn's first question: a slot, or else "deliver", an action tile or "token".

    Without `naming`, a cart goes only to tiles that have been revealed.
    """
    if not state.has_turn():
        code = OVER if state.phase == OVER else "no_turns"
        return Draft(state, state.phase, "entry", (), Action, lambda _: Illegal(code))
    placing = state.phase == PLACING

    def why_not(option: "Any") -> Illegal | None:
        if placing:
            return None if option in ALL_SLOTS else Illegal("place_first")
        if option in ALL_SLOTS:
            return Illegal("no_farmer", state.colour(), option)
        if option in ACTION_TILES + (TOKEN,) and option not in state.unused[state.turn]:
            if option in starting_unused(state.header):
                return Illegal("used", state.colour(), option)
            return Illegal("module_off", "drought" if option == TOKEN else "actions")
        return obstacle(state, _aid(option), naming) if option in _DELIVERIES else None

    def preview(option: "int | str") -> Trip | None:
        if isinstance(option, str):
            return None
        return Trip(state, 0, option) if placing else Trip(state, option)

    def then(option: "Any") -> "Next":
        trip = preview(option)
        if trip:
            return trip.finish(lambda step: Move("place" if placing else "move", (step,)))
        if option in _DELIVERIES:
            from . import delivery

            return delivery.start(state, _aid(option), naming)
        from . import special

        return special.start(state, option)

    options: "tuple[Any, ...]" = ALL_SLOTS
    if not placing:
        options = farmer_slots(state, state.turn)
        for name in (DELIVER,) + state.unused[state.turn]:
            if name not in _DELIVERIES or not obstacle(state, _aid(name), naming):
                options += (name,)
    return Draft(state, state.phase, "slot", options, then, why_not, preview)


def _aid(option: str) -> str:
    return "" if option == DELIVER else option


def legal_actions(state: State, keep: "Keep | None" = None) -> "Iterator[Action]":
    """Each legal turn once, lazily. Carts go to revealed tiles only, in the regions' order.

    `keep(draft, options)` prunes by decision: it returns those of the options to follow.
    """
    return walk(start(state, False), keep)


def walk(draft: "Next", keep: "Keep | None" = None) -> "Iterator[Action]":
    """The actions that a draft leads to. It does not recurse, since the Pico's stack is small."""
    path: "list[tuple[Draft, Iterator[Any]]]" = []
    while True:
        if isinstance(draft, Draft):
            options = draft.distinct()
            path.append((draft, iter(keep(draft, options) if keep else options)))
        else:
            yield draft
        while path:
            try:
                option = next(path[-1][1])
                break
            except StopIteration:
                path.pop()
        else:
            return
        draft = path[-1][0].choose(option)
