"""Telling the computer what lies face up in a region."""

from finca.state import State
from finca.turns import Draft, corrections

from ..session import Session
from . import tiles
from .menu import Ask, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .menu import Outcome


def menu(session: Session, state: State, region: int, finca: bool) -> Menu:
    """The usual list of tiles, under the region's name."""
    usual = _ask(session, corrections.reveal(state, region, finca))
    return Ask(
        session,
        usual.question,
        usual.options,
        usual.pick,
        usual.option(),
        heading=lambda: session.words.region(region),
        label=usual.label,
        detail=lambda _: [session.words.say("face_up." + usual.question)],
        place=usual.place,
        shows_turn=False,
    )


def _ask(session: Session, draft: Draft) -> Menu:
    def then(option: object) -> "Outcome":
        outcome = draft.choose(option)
        return _ask(session, outcome) if isinstance(outcome, Draft) else outcome

    return tiles.menu(session, draft, then)
