"""The island view, from which the collector and the droughts can be tracked without any moves."""

from finca.pieces import DROUGHT
from finca.state import State
from finca.turns import Draft, corrections

from ..ring import scenes
from ..ring.colours import WHITE
from ..session import Session
from . import pickers
from .menu import Ask, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .menu import Outcome

BELONGINGS = "belongings"


def view(session: Session) -> Menu:
    """The ten regions, and after them every player's carts and movement token."""
    state = session.playing().state
    if not state.collector and state.tracker:
        options: list[object] = [BELONGINGS]
    else:
        options = list(pickers.ALL_REGIONS) + [BELONGINGS]

    def label(option: "int | str") -> str:
        words = session.words
        return words.region(option) if isinstance(option, int) else words.say("entry." + option)

    def detail(option: "int | str") -> list[str]:
        if isinstance(option, int):
            return pickers.region_facts(session, state, option)
        return [" ".join([_belongings(session, state, seat) for seat in range(len(state.carts))])]

    menu: Menu = Ask(
        session,
        "island",
        options,
        lambda option: (isinstance(option, int) and in_region(session, option, view=menu)) or menu,
        state.collector,
        label=label,
        detail=detail,
        scene=lambda o: scenes.island(state, o) if isinstance(o, int) else scenes.belongings(state),
        place=lambda option: (option if isinstance(option, int) else 0, WHITE),
        skippable=False,
    )
    return menu


def _belongings(session: Session, state: State, seat: int) -> str:
    words = session.words
    name = words.player(state.header, state.header.players[seat])[:3]
    token = words.icon("token") if "token" in state.unused[seat] else ""
    return name + ":" + words.count("cart", state.carts[seat]) + token


def in_region(
    session: Session, region: int, about_drought: bool = False, view: Menu | None = None
) -> "Outcome":
    """From a `view` the cursor starts on going back to it, so that looking changes nothing."""
    draft = corrections.in_region(session.playing().state, region, not about_drought)
    return events(session, draft, view) if draft.options else None


def events(session: Session, draft: Draft, view: Menu | None = None) -> Menu:
    def then(name: str) -> "Outcome":
        if name == "go_on":
            return view
        step = draft.choose(name)
        if not isinstance(step, Draft):
            return step
        return pickers.player(session, step.question, step.choose, step.options)  # type: ignore[arg-type]

    # Only a drought that shows is expected to be taken.
    expected = ("drought_taken",) if draft.state.top[draft.region - 1] == DROUGHT else ()
    return pickers.entry(
        session,
        "region",
        draft.options + ("go_on",) * bool(view),
        then,
        start="go_on" if view else "drought_taken" if expected else None,
        label=lambda name: session.words.say("entry." + ("keep" if name == "go_on" else name)),
        detail=lambda _: pickers.closed(session, draft, expected),
        heading=lambda: session.words.region(draft.region),
        skippable=False,
        draft=draft,
    )
