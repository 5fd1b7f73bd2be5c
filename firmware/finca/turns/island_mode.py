"""What a table enters in island mode, which has no turns: the collector, droughts and tokens."""

from ..actions import Action, Correction, Reveal
from ..errors import Illegal
from ..island import drought_regions
from ..pieces import DROUGHT, REGIONS, TOKEN
from ..state import OVER, State
from .draft import Draft


def start(state: State) -> Draft:
    """A region, to which the collector has gone; or one of the entries."""
    entries = ["drought_up"] if drought_regions(state) else []
    if state.droughts_up():
        entries.append("drought_taken")
    regions = [region for region in range(1, REGIONS + 1) if region != state.collector]
    options = [] if state.phase == OVER else regions + entries + [TOKEN, "end"]

    def then(option: "int | str") -> "Draft | Action":
        if isinstance(option, int):
            return Correction("collector", numbers=(option,))
        if option == "drought_up":
            return turn_up(state)
        if option == "drought_taken":
            face_up = state.droughts_up()
            if len(face_up) == 1:
                return take(state, face_up[0])
            return Draft(state, "drought_in", "region", face_up, lambda at: take(state, at))
        return token(state) if option == TOKEN else Action("end")

    def why_not(option: object) -> Illegal | None:
        if state.phase == OVER:
            return Illegal("over")
        if option == "drought_up":
            return Illegal("two_droughts")
        return Illegal("move_collector") if option == state.collector else None

    return Draft(state, "collector_to", "region", options, then, why_not)


def turn_up(state: State) -> Draft:
    regions = drought_regions(state)
    return Draft(state, "drought_in", "region", regions, lambda region: Reveal(region, DROUGHT))


def take(state: State, region: int) -> Draft:
    def then(colour: str) -> Action:
        return Correction("drought", colour, (region,))

    return Draft(state, "taken_by", "player", state.header.players, then, region=region)


def token(state: State) -> Draft:
    """Marks a player's token as used, or gives a used one back."""

    def then(colour: str) -> Action:
        held = TOKEN in state.unused[state.header.seat(colour)]
        return Correction("unused", colour, names=() if held else (TOKEN,))

    return Draft(state, "whose_token", "player", state.header.players, then)
