"""Putting one farmer where it really stands."""

from finca import mill
from finca.actions import Correction
from finca.state import State, put

from ..ring import scenes
from ..ring.colours import CYAN, DIM, HUES
from ..session import Session
from . import pickers
from .menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware import Scene


def all_farmers(state: State) -> list[tuple[int, int]]:
    """Each (slot, seat) that has a farmer, in ring order."""
    return sorted([(slot, seat) for seat, slots in enumerate(state.farmers) for slot in set(slots)])


def farmer_label(session: Session, farmer: tuple[int, int]) -> str:
    header = session.playing().header
    return session.words.say(
        "farmer_on", session.words.player(header, header.players[farmer[1]]), farmer[0]
    )


def farmer_scene(state: State, farmer: tuple[int, int]) -> "Scene":
    return scenes.cursor([CYAN + DIM] * 12, farmer[0], HUES[state.header.players[farmer[1]]])


def move_farmer(session: Session, slot: int, seat: int) -> Menu:
    """The cursor starts where a move would take it, since a missed move is the usual cause."""
    state = session.playing().state
    colour, slots = state.header.players[seat], state.farmers[seat]

    def then(to: int) -> Correction:
        return Correction("farmers", colour, tuple(sorted(put(slots, slots.index(slot), to))))

    others = [to for to in pickers.ALL_SLOTS if to != slot]
    return pickers.blade(
        session, "really_on", others, then, mill.landing(state, slot)[0], HUES[colour]
    )
