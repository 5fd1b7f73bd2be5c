"""Correcting what a player has won: order tiles, finca tiles and bonus tiles."""

from ..actions import Action, Correction
from ..errors import Illegal, Refusal
from ..island import placed_fincas
from ..pieces import BONUS_TILES, DECK, DROUGHT, REGIONS
from ..state import State
from . import naming
from .draft import Draft
from .trial import last_step, refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .draft import Next

ADD = "add"
# No tile's name is longer, so a line with room for this one has room for any.
_LONGEST = "3almond+3orange"


def start(state: State, seat: int) -> Draft:
    drafts = {
        "tiles": _held(state, seat, "tiles"),
        "fincas": _held(state, seat, "fincas"),
        "bonus": _bonus(state, seat),
    }
    kinds = [kind for kind in ("tiles", "fincas", "bonus") if drafts[kind].options]
    colour = state.header.players[seat]
    return Draft(state, "which_kind", "entry", kinds, lambda kind: drafts[kind], colour=colour)


def _held(state: State, seat: int, what: str) -> Draft:
    """Add a tile, or choose one that the player holds to take it away."""
    colour, fincas = state.header.players[seat], what == "fincas"
    held = (state.fincas if fincas else state.tiles)[seat]

    def added(tile: str) -> Action:
        return Correction(what, colour, names=held + (tile,))

    def removed(tile: str) -> Action:
        index = held.index(tile)
        return Correction(what, colour, names=held[:index] + held[index + 1 :])

    full: Refusal | None = None
    drought = []
    if not fincas:
        full = refusal(state, added(_LONGEST))
        drought = [] if refusal(state, added(DROUGHT)) else [DROUGHT]
    elif sum([len(each) for each in state.fincas]) >= REGIONS:
        full = Illegal("too_many", REGIONS)

    def then(tile: str) -> "Next":
        if tile != ADD:
            return removed(tile)
        if fincas:
            return naming.finca(state, 0, placed_fincas(state), added)
        likely = drought if full else list(DECK) + drought
        return naming.order(state, 0, likely, lambda _: not full, added)

    options = [] if full and not drought else [ADD]
    for tile in held:
        # Only a line that is nearly full can be refused with one tile fewer.
        if tile not in options and not (full and refusal(state, removed(tile))):
            options.append(tile)
    kind = "finca" if fincas else "tile"
    return Draft(
        state,
        "toggle",
        kind,
        options,
        then,
        lambda tile: full if tile == ADD else None,
        colour=colour,
        current=held,
    )


def _bonus(state: State, seat: int) -> Draft:
    colour, held = state.header.players[seat], state.bonus[seat]

    def toggle(tile: int) -> Action:
        kept = tuple([other for other in held if other != tile])
        return Correction("bonus", colour, kept if tile in held else held + (tile,))

    tiles = sorted(BONUS_TILES)
    return last_step(state, "toggle", "number", tiles, toggle, colour=colour, current=held)
