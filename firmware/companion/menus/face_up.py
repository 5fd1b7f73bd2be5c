"""Telling the computer what lies face up in a region."""

from finca.state import State
from finca.turns import Draft, naming

from ..session import Session
from . import tiles
from .menu import Ask, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .menu import Outcome


def menu(session: Session, state: State, region: int, finca: bool) -> Menu:
    return _named(session, region, _ask(session, naming.reveal(state, region, finca)))


def _ask(session: Session, draft: Draft) -> Menu:
    def then(option: object) -> "Outcome":
        outcome = draft.choose(option)
        return _ask(session, outcome) if isinstance(outcome, Draft) else outcome

    return tiles.menu(session, draft, then)


def _named(session: Session, region: int, usual: Menu) -> Menu:
    """A usual list of tiles, and those after it, under the region's name and apart from any turn."""
    words, question = session.words, usual.question

    def then(option: object) -> "Outcome":
        outcome = usual.pick(option)
        return _named(session, region, outcome) if isinstance(outcome, Menu) else outcome

    def label(option: object) -> str:
        return words.say("count.good", option) if question == "tile_value" else usual.label(option)

    def detail(option: object) -> list[str]:
        asked = words.texts.get("face_up." + question, "") or usual.heading()
        return usual.detail(option)[:1] + [asked]

    return Ask(
        session,
        question,
        usual.options,
        then,
        usual.option(),
        heading=lambda: words.region(region),
        label=label,
        detail=detail,
        place=usual.place,
        shows_turn=False,
    )
