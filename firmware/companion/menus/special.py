"""Which farmer, and where to, for the double move, the gust and the movement token."""

from finca.turns import Draft

from ..ring.colours import HUES
from ..session import Session
from . import pickers, trips
from .menu import Ask, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .menu import Then


def menu(session: Session, draft: Draft, then: "Then") -> Menu:
    question, slots, hue = draft.question, draft.options, HUES[draft.state.colour()]
    if draft.kind == "player":
        return pickers.player(session, question, then, slots)
    if question == "gust_from":
        return pickers.blade(session, question, slots, then, 0, hue)
    start = 0
    if question == "gust_to":
        harvests = [draft.preview(to).count for to in slots]
        start = slots[harvests.index(max(harvests))]
    return Ask(
        session,
        question,
        slots,
        then,
        start,
        label=lambda slot: trips.label(session, draft.preview(slot)),
        detail=lambda slot: trips.detail(session, draft.preview(slot)),
        place=lambda slot: (slot, hue),
        scene=lambda slot: trips.scene(draft.preview(slot)),
    )
