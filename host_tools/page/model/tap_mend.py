"""The taps that take no turn: reveals, corrections and ending the game."""

from collections.abc import Callable

from finca import choices
from finca.actions import Action, Correction, Reveal
from finca.pieces import DECK, DROUGHT, REGIONS, SLOTS, STACK
from finca.state import OVER, put, starting_unused

from .dialogue import Choice, Dialogue
from .tap_tiles import EVERY_TILE, finca_tile, order_tile

_REGIONS = range(1, REGIONS + 1)


def drought_up(talk: Dialogue) -> Action:
    return Reveal(talk.pick_region("ask.drought_in", choices.drought_regions(talk.state)), DROUGHT)


def more(talk: Dialogue) -> Action:
    state = talk.state
    going, counting = state.phase != OVER, not state.tracker
    entries: list[tuple[str, object, Callable[[Dialogue], Action]]] = [
        ("top_tile", going and counting and any(state.left), _top_tile),
        ("finca_tile", going and counting and any(state.left), _finca_tile),
        ("withdraw", going and any(state.top + state.finca), _withdraw),
        ("turn", going, _turn),
        ("farmers", going and _all_placed(talk), _farmers),
        ("carts", going, _carts),
        ("collector", going and state.collector, _collector),
        ("goods", counting, _goods),
        ("stack", going and counting, _stack),
        ("unused", starting_unused(state.header), _unused),
        ("mode", counting, lambda _: _sure(talk, "mode", Correction("mode", names=("tracker",)))),
        ("end", going, end),
    ]
    withdraw = Choice("withdraw", talk.words.say("page.withdraw"))
    listed = [
        (withdraw if name == withdraw.id else talk.entry(name), flow)
        for name, offered, flow in entries
        if offered
    ]
    talk.so_far, flow = talk.pick("ask.more", [(each, (each.label, flow)) for each, flow in listed])
    return flow(talk)


def end(talk: Dialogue) -> Action:
    return _sure(talk, "end", Action("end"))


def _sure(talk: Dialogue, name: str, action: Action) -> Action:
    talk.so_far = talk.words.say("about." + name)
    return talk.pick("ask.sure", [(talk.entry(name), action)])


def _stacked_region(talk: Dialogue) -> int:
    region = talk.pick_region("ask.which_region", [n for n in _REGIONS if talk.state.left[n - 1]])
    talk.so_far = talk.words.region(region)
    return region


def _top_tile(talk: Dialogue) -> Action:
    return Reveal(_stacked_region(talk), order_tile(talk, DECK, EVERY_TILE))


def _finca_tile(talk: Dialogue) -> Action:
    return Reveal(_stacked_region(talk), finca_tile(talk, choices.placed_fincas(talk.state)), True)


def _withdraw(talk: Dialogue) -> Action:
    tops, fincas = talk.state.top, talk.state.finca
    region = talk.pick_region(
        "ask.which_region", [n for n in _REGIONS if tops[n - 1] + fincas[n - 1]]
    )
    shown = [("top_tile", tops[region - 1], False), ("finca_tile", fincas[region - 1], True)]
    kinds = [(talk.entry(name), Reveal(region, "", finca)) for name, tile, finca in shown if tile]
    return talk.pick("ask.toggle", kinds, skip=True)


def _turn(talk: Dialogue) -> Action:
    options = [(talk.player(each), Correction("turn", each)) for each in talk.state.header.players]
    return talk.pick("ask.whose_turn", talk.legal(options))


def _all_placed(talk: Dialogue) -> list[str]:
    header = talk.state.header
    seats = zip(header.players, talk.state.farmers, strict=True)
    return [colour for colour, slots in seats if len(slots) == header.number("farmers")]


def _player(talk: Dialogue, colours: list[str] | None = None) -> tuple[str, int]:
    header = talk.state.header
    colour = talk.pick_player("ask.player", colours or header.players)
    talk.so_far += ": " + talk.words.player(header, colour)
    return colour, header.seat(colour)


def _farmers(talk: Dialogue) -> Action:
    colour, seat = _player(talk, _all_placed(talk))
    slots = talk.state.farmers[seat]
    wrong = talk.pick_slot("ask.which_farmer", choices.farmer_slots(talk.state, seat))
    right = talk.pick_slot("ask.really_on", [n for n in range(1, SLOTS + 1) if n != wrong])
    return Correction("farmers", colour, tuple(sorted(put(slots, slots.index(wrong), right))))


def _count(talk: Dialogue, key: str, most: int, action: Callable[[int], Action]) -> Action:
    return talk.pick(key, talk.legal((talk.number(n), action(n)) for n in range(most + 1)))


def _carts(talk: Dialogue) -> Action:
    colour, _ = _player(talk)
    most = talk.state.header.number("carts")
    return _count(talk, "ask.carts", most, lambda n: Correction("carts", colour, (n,)))


def _goods(talk: Dialogue) -> Action:
    colour, seat = _player(talk)
    good, hand = talk.pick_good("ask.which_good"), talk.state.goods[seat]
    most = talk.state.header.number("goods")
    return _count(
        talk, "ask.how_many", most, lambda n: Correction("goods", colour, put(hand, good, n))
    )


def _stack(talk: Dialogue) -> Action:
    region = talk.pick_region("ask.which_region", _REGIONS)
    return _count(talk, "ask.tiles_left", STACK, lambda n: Correction("stack", numbers=(region, n)))


def _collector(talk: Dialogue) -> Action:
    elsewhere = [region for region in _REGIONS if region != talk.state.collector]
    return Correction("collector", numbers=(talk.pick_region("ask.collector_in", elsewhere),))


def _unused(talk: Dialogue) -> Action:
    colour, seat = _player(talk)
    every, held = starting_unused(talk.state.header), talk.state.unused[seat]
    labels = {n: talk.words.say("on" if n in held else "off", talk.words.name(n)) for n in every}
    switched = talk.pick("ask.toggle", [(Choice(n, labels[n], [(1, n)]), n) for n in every])
    return Correction(
        "unused", colour, names=tuple(n for n in every if (n in held) != (n == switched))
    )
