"""Putting one farmer where it really stands."""

from finca.state import State
from finca.turns import Trip
from finca.turns import farmers as drafts

from ..ring import scenes
from ..ring.colours import CYAN, DIM, HUES
from ..session import Session
from . import pickers
from .menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..hardware import Scene


def farmer_label(session: Session, farmer: tuple[int, int]) -> str:
    header = session.playing().header
    return session.words.say(
        "farmer_on", session.words.player(header, header.players[farmer[1]]), farmer[0]
    )


def farmer_place(state: State, farmer: tuple[int, int]) -> tuple[int, int]:
    return farmer[0], HUES[state.header.players[farmer[1]]]


def farmer_scene(state: State, farmer: tuple[int, int]) -> "Scene":
    return scenes.cursor([CYAN + DIM] * 12, *farmer_place(state, farmer))


def move_farmer(session: Session, slot: int, seat: int) -> Menu:
    """The cursor starts where a move would take it, since a missed move is the usual cause."""
    state = session.playing().state
    draft: "Any" = drafts.start(state).choose((slot, seat))
    start, hue = Trip(state, slot).to, HUES[draft.colour]
    return pickers.blade(session, draft.question, draft.options, draft.choose, start, hue)
