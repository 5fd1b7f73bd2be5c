"""Placing and moving a farmer: the questions that the blade it reaches asks."""

from finca.turns import Draft

from ..session import Session
from . import pickers, trips

TYPE_CHECKING = False
if TYPE_CHECKING:
    from finca.turns.draft import Next

    from .menu import Outcome


def ask(session: Session, draft: "Next") -> "Outcome":
    """The menu for a move's next question. A finished action passes through."""
    if not isinstance(draft, Draft):
        return draft
    state, question = draft.state, draft.question

    def then(option: object) -> "Outcome":
        return ask(session, draft.choose(option))

    if draft.kind == "good":
        hand = state.goods[state.turn]
        menu = pickers.good(
            session,
            question,
            then,
            start=hand.index(max(hand)),
            detail=lambda good: trips.detail(session, draft.preview(good)),
        )
    elif draft.kind == "region":
        menu = pickers.region(session, state, question, draft.options, then, state.collector + 1)
    else:
        from . import special

        menu = special.menu(session, draft, then)
    # In a double, the hand and the carts are those after the first move.
    menu.draft, menu.shown = draft, state
    return menu
