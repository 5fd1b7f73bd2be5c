"""From a turn's taps to its action, or to the next question."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from companion.text.words import Words
from finca import choices, mill
from finca.actions import Action, Move, Step
from finca.errors import Illegal
from finca.pieces import SLOTS, TOKEN
from finca.state import OVER, PLACING, PLAYING, State

from . import tap_delivery, tap_mend
from .dialogue import Choice, Dialogue, Question

_Option = tuple[Choice, Callable[[], Action]]
_OPENING_QUESTIONS = {PLACING: "page.ask_place", PLAYING: "page.ask_move", OVER: "ask.over"}
_SLOTS = range(1, SLOTS + 1)


def follow(state: State, words: Words, taps: Sequence[object]) -> Action | dict[str, Any]:
    talk = Dialogue(state, words, taps)
    openings = list(_openings(talk))
    key = _OPENING_QUESTIONS[state.phase]
    if any(choice.id.startswith("region:") for choice, _ in openings):
        key = "page.ask_move_or_deliver"
    try:
        action = talk.pick(key, openings)()
    except Question as question:
        return question.shown
    if talk.taps:
        raise Illegal("stale")
    return action


def _openings(talk: Dialogue) -> Iterator[_Option]:
    state = talk.state
    if state.phase == PLACING:
        yield from [(talk.slot(slot), partial(_place, talk, slot)) for slot in _SLOTS]
    elif state.phase != OVER:
        for slot in choices.farmer_slots(state, state.turn):
            yield talk.slot(slot), partial(_move, talk, slot)
        yield from _deliveries(talk)
        for name, flow in (("double", _double), ("gust", _gust), (TOKEN, _token)):
            if name in state.unused[state.turn]:
                yield talk.entry(name, name), partial(flow, talk)
    if state.phase != OVER and choices.drought_regions(state):
        yield talk.entry("drought_up", "drought"), partial(tap_mend.drought_up, talk)
    if state.phase != OVER and state.tracker:
        yield talk.entry("end"), partial(tap_mend.end, talk)
    if state.phase != OVER or not state.tracker:
        yield Choice("more", talk.words.say("entry.more")), partial(tap_mend.more, talk)


def _deliveries(talk: Dialogue) -> Iterator[_Option]:
    state = talk.state
    has_cart = state.carts[state.turn] > 0
    if has_cart:
        cart = choices.Cart(state)
        for region in tap_delivery.regions(cart):
            yield talk.region(region), partial(tap_delivery.deliver, talk, cart, region)
        if state.tracker:
            yield talk.entry("deliver", "cart"), partial(tap_delivery.deliver, talk, cart)
    for aid in ("large", "less") if has_cart else ("large",):
        cart = choices.Cart(state, aid)
        if aid in state.unused[state.turn] and (state.tracker or tap_delivery.regions(cart)):
            yield talk.entry(aid, aid), partial(tap_delivery.deliver, talk, cart)


def _place(talk: Dialogue, slot: int) -> Action:
    take = talk.pick_good("ask.take") if choices.asks_good(talk.state, slot) else None
    return Move("place", (Step(slot, take),))


def _move(talk: Dialogue, slot: int) -> Action:
    return Move("move", (_step(talk, talk.state, slot),))


def _double(talk: Dialogue) -> Action:
    state = talk.state
    first = _step(talk, state, _own_farmer(talk, state, "ask.first_move"))
    between = talk.between = choices.after_step(state, first)
    second = _step(talk, between, _own_farmer(talk, between, "ask.second_move"))
    return Move("double", (first, second))


def _gust(talk: Dialogue) -> Action:
    slot = _own_farmer(talk, talk.state, "ask.gust_from")
    return Move("gust", (_step(talk, talk.state, slot, talk.pick_slot("ask.gust_to", _SLOTS)),))


def _token(talk: Dialogue) -> Action:
    state = talk.state
    slot = talk.pick_slot("ask.token", filter(state.crowd, _SLOTS))
    seats = zip(state.header.players, state.farmers, strict=True)
    owner = talk.pick_player("ask.whose", [colour for colour, slots in seats if slot in slots])
    return Move(TOKEN, (_step(talk, state, slot),), owner)


def _own_farmer(talk: Dialogue, state: State, key: str) -> int:
    return talk.pick_slot(key, choices.farmer_slots(state, state.turn))


def _step(talk: Dialogue, state: State, slot: int, gust: int = 0) -> Step:
    to = gust or mill.landing(state, slot)[0]
    talk.so_far = f"{slot} → {talk.slot(to).label}"
    take = talk.pick_good("ask.take") if choices.asks_good(state, to) else None
    regions = choices.collector_regions(state, to)
    return Step(slot, take, talk.pick_region("ask.collector_to", regions) if regions else 0, gust)
