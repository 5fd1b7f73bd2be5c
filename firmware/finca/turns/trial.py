"""Asking the rules themselves whether a correction would be taken."""

from .. import lexer, rules
from ..actions import Action, Correction
from ..corrections import correct
from ..errors import Refusal
from ..state import State
from .draft import Draft

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any


def refusal(state: State, action: Action) -> Refusal | None:
    """Why a game would not take this action, if it would not."""
    try:
        lexer.check_length(str(action))
        if isinstance(action, Correction):
            correct(state.copy(), action)  # as rules.apply would, with one call less on the stack
        else:
            rules.apply(state, action)
    except Refusal as reason:
        return reason
    return None


def last_step(
    state: State,
    question: str,
    kind: str,
    candidates: "Sequence[Any]",
    make: "Callable[[Any], Action]",
    **chosen: "Any",
) -> Draft:
    """A question whose answer finishes the action, so the rules themselves say which are open."""

    def why_not(option: object) -> Refusal | None:
        return refusal(state, make(option)) if option in candidates else None

    # A plain loop: the rules run below this, and a comprehension is one call more on the Pico's stack.
    options = []
    for option in candidates:
        if not refusal(state, make(option)):
            options.append(option)
    return Draft(state, question, kind, options, make, why_not, **chosen)
