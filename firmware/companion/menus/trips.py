"""What one farmer's trip would bring, in words and on the ring."""

from finca.pieces import GOODS
from finca.turns import Trip

from ..ring import scenes
from ..session import Session
from . import pickers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware import Scene


def label(session: Session, trip: Trip) -> str:
    blade = pickers.blade_label(session, trip.state.header.mill, trip.to)
    return f"{trip.slot} > {blade}" if trip.slot else blade


def detail(session: Session, trip: Trip) -> list[str]:
    words, blade = session.words, trip.blade
    goods = words.count(blade, trip.count) if blade in GOODS else words.say("any_good", trip.count)
    gain = "+" + goods
    if trip.lines:
        gain += " +" + words.count("cart", trip.lines)
    lines = [gain]
    if trip.refills():
        lines.append(words.say("refill_first", words.icon(blade)))
    if trip.refills_carts():
        lines.append(words.say("refill_carts"))
    if trip.moves_collector:
        lines.append(words.say("moves_collector"))
    return lines


def scene(trip: Trip) -> "Scene":
    state = trip.state
    steps = 0 if trip.gust else state.crowd(trip.slot)
    refill = trip.refills() or trip.refills_carts()
    return scenes.journey(state, state.colour(), trip.slot, trip.to, trip.count, steps, refill)
