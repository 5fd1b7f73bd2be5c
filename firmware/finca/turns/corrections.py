"""Corrections as drafts: bringing the position into line with a table that played on without it.

Each changes only what it names, and asks before it discards anything else.
"""

from ..actions import Action, Correction, Reveal
from ..errors import Illegal, Refusal
from ..island import drought_regions
from ..pieces import DROUGHT, GOODS, STACK
from ..state import OVER, State, put, starting_unused
from .draft import DONE, Draft
from .moves import ALL_REGIONS, ALL_SLOTS
from .trial import last_step, refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .draft import Next

UNKNOWN = "unknown"
_OF_TURNS = ("turn", "farmers", "carts")
_COUNTED = ("goods", "stack", "top_tile", "finca_tile", "won", "mode")


def start(state: State) -> Draft:
    """What is to be put right."""
    # Asked here and in a plain loop, since the rules run below this and the Pico's stack is small.
    back, droughts = _giving_back(state), []
    for region in ALL_REGIONS:
        if back or _events(state, region):
            droughts.append(region)

    def why_not(name: str) -> Illegal | None:
        if name in _COUNTED and state.tracker:
            return Illegal("not_counted")
        if name in _OF_TURNS and state.header.mode == "island":
            return Illegal("no_turns")
        if name in ("turn", "top_tile", "finca_tile") and state.phase == OVER:
            return Illegal(OVER)
        if name in ("collector", "drought") and not state.collector:
            return Illegal("module_off", "drought")
        if name == "unused" and not starting_unused(state.header):
            return Illegal("module_off", "actions")
        if name in ("top_tile", "finca_tile") and not any(state.left):
            return Illegal("not_offered")
        if name == "drought" and not droughts:
            return Illegal("not_offered")
        return None

    def then(name: str) -> Draft:
        return _drought(state, droughts) if name == "drought" else _FLOWS[name](state)

    names = _OF_TURNS + ("collector", "drought", "unused") + _COUNTED
    offered = [name for name in names if not why_not(name)]
    return Draft(state, "catch_up", "entry", offered, then, why_not)


def _player(state: State, then: "Callable[[str, int], Next]") -> Draft:
    header = state.header
    return Draft(state, "player", "player", header.players, lambda c: then(c, header.seat(c)))


def _sure(state: State, name: str, action: Action, **chosen: "Any") -> Draft:
    return Draft(state, "sure", "entry", (name,), lambda _: action, **chosen)


def _turn(state: State) -> Draft:
    return last_step(
        state, "whose_turn", "player", state.header.players, lambda c: Correction("turn", c)
    )


def _farmers(state: State) -> Draft:
    from . import farmers

    if farmers.all_placed(state):
        return farmers.start(state)
    return _player(state, lambda colour, _: _stand_all(state, colour, ()))


def _stand_all(state: State, colour: str, slots: tuple[int, ...]) -> "Next":
    """All of a player's farmers, one after another, to join a game under way."""
    if len(slots) == state.header.number("farmers"):
        return Correction("farmers", colour, slots)
    return Draft(
        state,
        "next_farmer",
        "slot",
        ALL_SLOTS,
        lambda slot: _stand_all(state, colour, slots + (slot,)),
        colour=colour,
        slot=slots[-1] if slots else 0,
    )


def _carts(state: State) -> Draft:
    return _player(
        state,
        lambda colour, seat: last_step(
            state,
            "carts",
            "number",
            range(state.header.number("carts") + 1),
            lambda count: Correction("carts", colour, (count,)),
            colour=colour,
            current=state.carts[seat],
        ),
    )


def _collector(state: State) -> Draft:
    return Draft(
        state,
        "collector_in",
        "region",
        ALL_REGIONS,
        lambda region: Correction("collector", numbers=(region,)),
        current=state.collector,
    )


def _drought(state: State, regions: list[int]) -> Draft:
    return Draft(
        state,
        "drought_in",
        "region",
        regions,
        lambda region: in_region(state, region),
        lambda n: in_region(state, n).why_not("drought_taken") if n in ALL_REGIONS else None,
        current=(state.droughts_up() + [0])[0],
    )


def in_region(state: State, region: int, collector: bool = False) -> Draft:
    """What became of a drought in a region; with `collector`, also that the collector is there."""
    back, players = _giving_back(state), state.header.players

    def taken(colour: str) -> Action:
        return Correction("drought", colour, (region,))

    def why_not(name: str) -> Refusal | None:
        if name == "drought_up":
            return refusal(state, Reveal(region, DROUGHT))
        return refusal(state, taken(state.colour())) if name == "drought_taken" else None

    def then(name: str) -> "Next":
        if name == "collector_here":
            return Correction("collector", numbers=(region,))
        if name == "drought_taken":
            return Draft(state, "taken_by", "player", players, taken, region=region)
        if name == "drought_back":
            return Draft(
                state, "player", "player", [c for c in players if c in back], lambda c: back[c]
            )
        return Reveal(region, DROUGHT if name == "drought_up" else "")

    here = ["collector_here"] if collector and state.collector not in (0, region) else []
    options = here + _events(state, region) + ["drought_back"] * bool(back)
    return Draft(state, "region", "entry", options, then, why_not, region=region)


def _events(state: State, region: int) -> list[str]:
    live = state.phase != OVER
    names = ["drought_up"] if live and region in drought_regions(state) else []
    if not refusal(state, Correction("drought", state.colour(), (region,))):
        names.append("drought_taken")
    if live and state.top[region - 1] == DROUGHT:
        names.append("no_drought")
    return names


def _giving_back(state: State) -> dict[str, Action]:
    """For each player who can give a drought back, the correction that does it."""
    actions: dict[str, Action] = {}
    for seat, colour in enumerate(state.header.players):
        tiles = list(state.tiles[seat])
        if DROUGHT in tiles:
            tiles.remove(DROUGHT)
            action = Correction("tiles", colour, names=tuple(tiles))
            if not refusal(state, action):
                actions[colour] = action
    return actions


def _unused(state: State) -> Draft:
    names = starting_unused(state.header)

    def which(colour: str, seat: int) -> Draft:
        held = state.unused[seat]

        def toggle(name: str) -> Action:
            kept = [other for other in names if (other in held) != (other == name)]
            return Correction("unused", colour, names=tuple(kept))

        return Draft(state, "toggle", "entry", names, toggle, colour=colour, current=held)

    return _player(state, which)


def _goods(state: State) -> Draft:
    """The whole hand is put right in one action, a good at a time."""

    def edit(colour: str, held: tuple[int, ...], hand: tuple[int, ...], name: str = "") -> Draft:
        def then(good: "Any") -> "Next":
            if good == DONE:
                return Correction("goods", colour, hand)
            return Draft(
                state,
                "how_many",
                "number",
                range(held[good] + state.supply(good) + 1),
                lambda count: edit(colour, held, put(hand, good, count), GOODS[good]),
                lambda _: Illegal("short_supply", GOODS[good]),
                colour=colour,
                hand=hand,
                name=GOODS[good],
                current=hand[good],
            )

        options = (0, 1, 2, 3, 4, 5, DONE)
        return Draft(
            state, "which_good", "good", options, then, colour=colour, hand=hand, name=name
        )

    return _player(state, lambda colour, seat: edit(colour, state.goods[seat], state.goods[seat]))


def _stack(state: State) -> Draft:
    def count(region: int) -> Draft:
        top = state.top[region - 1]

        def then(left: int) -> "Next":
            # `set stack` forgets the face-up tile, but it keeps a record readable as format 1.
            action = Correction("left" if top and left else "stack", numbers=(region, left))
            if top and not left:
                return _sure(state, "discard", action, region=region, tile=top)
            return action

        left = state.left[region - 1]
        return Draft(
            state, "tiles_left", "number", range(STACK + 1), then, region=region, current=left
        )

    return Draft(state, "which_region", "region", ALL_REGIONS, count)


def _shown(state: State, finca: bool) -> Draft:
    from .naming import reveal

    shown = state.finca if finca else state.top

    def which(region: int) -> Draft:
        if not shown[region - 1]:
            return reveal(state, region, finca)
        return Draft(
            state,
            "finca" if finca else "tile",
            "entry",
            ("replace", UNKNOWN) if state.left[region - 1] else (UNKNOWN,),
            lambda o: Reveal(region, "", finca) if o == UNKNOWN else reveal(state, region, finca),
            region=region,
        )

    regions = [region for region in ALL_REGIONS if state.left[region - 1] or shown[region - 1]]
    return Draft(
        state,
        "which_region",
        "region",
        regions,
        which,
        lambda region: Illegal("empty_stack", region) if region in ALL_REGIONS else None,
    )


def _won(state: State) -> Draft:
    from . import winnings

    return _player(state, lambda colour, seat: winnings.start(state, seat))


_FLOWS: "dict[str, Callable[[State], Draft]]" = {
    "turn": _turn,
    "farmers": _farmers,
    "carts": _carts,
    "collector": _collector,
    "unused": _unused,
    "goods": _goods,
    "stack": _stack,
    "top_tile": lambda state: _shown(state, False),
    "finca_tile": lambda state: _shown(state, True),
    "won": _won,
    "mode": lambda state: _sure(state, "mode", Correction("mode", names=("tracker",))),
}
