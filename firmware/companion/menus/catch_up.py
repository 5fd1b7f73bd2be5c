"""Catch up: bringing the device into line with a table that played on without it."""

from finca import choices
from finca.actions import Correction, Reveal
from finca.pieces import DECK, DROUGHT, GOODS, STACK
from finca.state import OVER, PLACING, State, put, starting_unused

from ..ring import scenes
from ..ring.colours import DIM, HUES, OFF, ORANGE, SOFT
from ..session import Session
from . import pickers, tiles
from .farmers import all_farmers, farmer_label, farmer_scene, move_farmer
from .menu import Ask, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .menu import Outcome

UNKNOWN = "unknown"


def menu(session: Session, start: str = "farmers") -> Menu:
    state = session.playing().state
    offered = ["farmers", "carts"]
    if state.phase != OVER:
        offered.append("turn")
    if state.collector:
        offered += ["collector", "drought"]
    if starting_unused(state.header):
        offered.append("unused")
    if not state.tracker:
        offered += ["goods", "stack", "won", "mode"]
        if state.phase != OVER and any(state.left):
            offered += ["top_tile", "finca_tile"]
    return pickers.entry(
        session, "catch_up", offered, lambda name: _FLOWS[name](session, state), start=start
    )


def _farmers(session: Session, state: State) -> Menu:
    if state.phase == PLACING or min([len(slots) for slots in state.farmers]) < state.header.number(
        "farmers"
    ):
        return pickers.player(session, "player", lambda colour: _stand_all(session, colour, ()))
    return Ask(
        session,
        "which_farmer",
        all_farmers(state),
        lambda farmer: move_farmer(session, *farmer),
        label=lambda farmer: farmer_label(session, farmer),
        scene=lambda farmer: farmer_scene(state, farmer),
    )


def _stand_all(session: Session, colour: str, slots: tuple[int, ...]) -> "Outcome":
    """All of a player's farmers, one after another, to join a game under way."""
    if len(slots) == session.playing().header.number("farmers"):
        return Correction("farmers", colour, slots)

    def then(slot: int) -> "Outcome":
        return _stand_all(session, colour, slots + (slot,))

    return pickers.blade(
        session, "next_farmer", pickers.ALL_SLOTS, then, slots[-1] if slots else 1, HUES[colour]
    )


def _turn(session: Session, state: State) -> Menu:
    players, full = state.header.players, state.header.number("farmers")
    able = [
        c
        for seat, c in enumerate(players)
        if state.phase != PLACING or len(state.farmers[seat]) < full
    ]
    following = players[(state.turn + 1) % len(players)]
    return pickers.player(
        session, "whose_turn", lambda c: Correction("turn", c), able, start=following
    )


def _carts(session: Session, state: State) -> Menu:
    def count(colour: str) -> Menu:
        held = state.carts[state.header.seat(colour)]
        numbers = range(held + state.free_carts() + 1)
        return pickers.number(
            session, "carts", numbers, lambda n: Correction("carts", colour, (n,)), held
        )

    return pickers.player(session, "player", count)


def _collector(session: Session, state: State) -> Menu:
    def then(region: int) -> Correction:
        return Correction("collector", numbers=(region,))

    return pickers.region(
        session, state, "collector_in", pickers.ALL_REGIONS, then, state.collector
    )


def _drought(session: Session, state: State) -> Menu:
    def then(region: int) -> "Outcome":
        from . import island

        return island.in_region(session, region, about_drought=True)

    start = (state.droughts_up() + [1])[0]
    return pickers.region(session, state, "drought_in", pickers.ALL_REGIONS, then, start)


def _unused(session: Session, state: State) -> Menu:
    names = starting_unused(state.header)

    def which(colour: str) -> Menu:
        held = state.unused[state.header.seat(colour)]

        def toggle(name: str) -> Correction:
            kept = [other for other in names if (other in held) != (other == name)]
            return Correction("unused", colour, names=tuple(kept))

        base = [HUES[colour] + (SOFT if name in held else DIM) for name in names]
        base += [OFF] * (12 - len(names))
        return Ask(
            session,
            "toggle",
            names,
            toggle,
            names[-1],
            label=lambda name: session.words.say("entry." + name),
            detail=lambda name: [session.words.say("mark_used" if name in held else "mark_unused")],
            scene=lambda name: scenes.cursor(base, names.index(name) + 1, HUES[colour]),
        )

    return pickers.player(session, "player", which)


def _goods(session: Session, state: State) -> Menu:
    """The whole hand is put right in one action, a good at a time."""

    def edit(colour: str, hand: tuple[int, ...], start: object) -> Menu:
        held = state.goods[state.header.seat(colour)]

        def then(good: "int | str") -> "Outcome":
            if isinstance(good, str):
                return Correction("goods", colour, hand)
            numbers = range(held[good] + state.supply(good) + 1)
            return pickers.number(
                session,
                "how_many",
                numbers,
                lambda n: edit(colour, put(hand, good, n), "done"),
                hand[good],
            )

        def label(good: "int | str") -> str:
            words = session.words
            if isinstance(good, str):
                return words.say("entry.done")
            return words.count(GOODS[good], hand[good]) + " " + words.name(GOODS[good])

        options = [0, 1, 2, 3, 4, 5, "done"]
        return Ask(
            session,
            "which_good",
            options,
            then,
            start,
            label=label,
            detail=lambda _: [session.words.goods(hand)],
        )

    return pickers.player(
        session, "player", lambda c: edit(c, state.goods[state.header.seat(c)], 0)
    )


def _stack(session: Session, state: State) -> Menu:
    def count(region: int) -> Menu:
        def then(left: int) -> Correction:
            return Correction("stack", numbers=(region, left))

        return pickers.number(session, "tiles_left", range(STACK + 1), then, state.left[region - 1])

    return pickers.region(session, state, "which_region", pickers.ALL_REGIONS, count)


def _reveal(session: Session, state: State, finca: bool) -> Menu:
    def which(region: int) -> Menu:
        def then(tile: str) -> Reveal:
            return Reveal(region, tile, finca)

        def name_it(_: object = None) -> Menu:
            if finca:
                return tiles.finca(session, choices.placed_fincas(state), then)
            drought = (DROUGHT,) if region in choices.drought_regions(state) else ()
            return tiles.order(session, list(DECK + drought), lambda tile: True, then)

        if not (state.finca if finca else state.top)[region - 1]:
            return name_it()
        return Ask(
            session,
            "finca" if finca else "tile",
            ("replace", UNKNOWN),
            lambda o: then("") if o == UNKNOWN else name_it(),
        )

    regions = [region for region in pickers.ALL_REGIONS if state.left[region - 1]]
    return pickers.region(session, state, "which_region", regions, which)


def _won(session: Session, state: State) -> Menu:
    from . import winnings

    return winnings.menu(session, state)


def _mode(session: Session, state: State) -> Menu:
    return pickers.confirm(
        session, "mode", lambda _: Correction("mode", names=("tracker",)), ORANGE
    )


_FLOWS = {
    "turn": _turn,
    "farmers": _farmers,
    "carts": _carts,
    "collector": _collector,
    "drought": _drought,
    "unused": _unused,
    "goods": _goods,
    "stack": _stack,
    "top_tile": lambda session, state: _reveal(session, state, False),
    "finca_tile": lambda session, state: _reveal(session, state, True),
    "won": _won,
    "mode": _mode,
}
