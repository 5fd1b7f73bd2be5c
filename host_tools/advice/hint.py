"""A turn that the computer would play, with its reason."""

from typing import Any

from companion.text import narration
from companion.text.words import Words
from finca import rules, scoring
from finca.actions import Action, Delivery, Move
from finca.errors import Illegal
from finca.pieces import value
from finca.player import choose, review_counts
from finca.player.review_tiles import unknown
from finca.state import OVER, State
from finca.turns.cart import Cart


def hint(state: State, level: str, words: Words) -> dict[str, Any]:
    """docs/computer.md lists the keys."""
    if state.tracker:
        raise Illegal("advice_referee")
    action = choose(state, level)
    orders, fincas = unknown(state)
    return {
        "player": state.colour(),
        "level": level,
        "action": str(action),
        "turn": narration.tell(words, state, action),
        "reason": reason(state, action, words),
        "unknown_orders": orders,
        "unknown_fincas": fincas,
        "lacks": _lacks(orders, fincas, words),
    }


def reason(before: State, action: Action, words: Words) -> str:
    """What the turn brings, and the weightiest thing that it does besides."""
    after = rules.apply(before, action)
    if after.phase == OVER:
        wins = scoring.ranks(after)[before.turn] == 1
        return words.say("hint.wins" if wins else "hint.ends")
    if isinstance(action, Delivery):
        brings = words.count("point", review_counts.points(before, after))
    else:
        brings = _harvest(after, words)
    besides = _besides(before, action, after, words)
    return (
        words.say("hint.brings_and", brings, besides)
        if besides
        else words.say("hint.brings", brings)
    )


def _harvest(after: State, words: Words) -> str:
    counts: dict[str, int] = {}
    for kind, good, count in after.notes:
        if kind in ("harvest", "carts"):
            counts[good or "cart"] = counts.get(good or "cart", 0) + count
    return " + ".join(words.count(name, count) for name, count in counts.items())


def _besides(before: State, action: Action, after: State, words: Words) -> str:
    seat = before.turn
    for kind, name, number in after.notes:
        if kind == "bonus":
            return words.say("hint.bonus", number)
        if kind == "finca" and number == seat:
            return words.say("hint.finca", words.finca(name))
    lost = review_counts.refill_losses(before, action, after)
    if others := sum(lost) - lost[seat]:
        return words.say("hint.refill", others)
    if sum(after.carts) - after.carts[seat] < sum(before.carts) - before.carts[seat]:
        return words.say("hint.carts_back")
    if isinstance(action, Move):
        if opened := _payable(after, seat) - _payable(before, seat):
            region = max(sorted(opened), key=lambda region: value(after.top[region - 1]))
            return words.say("hint.pays", words.place(region))
        if after.carts[seat] and not before.carts[seat] and _payable(after, seat):
            return words.say("hint.cart")
    return ""


def _payable(state: State, seat: int) -> set[int]:
    """The regions whose face-up order a seat's hand pays, with or without a cart to take it."""
    own = state.copy()
    own.turn = seat
    return set(Cart(own, "large", naming=False).regions())


def _lacks(orders: list[int], fincas: list[int], words: Words) -> list[str]:
    lacking = (("hint.no_orders", orders), ("hint.no_fincas", fincas))
    told = [words.say(key, listed(regions), len(regions)) for key, regions in lacking if regions]
    return told + [words.say("hint.reveal")] * bool(told)


def listed(regions: list[int]) -> str:
    return ", ".join(map(str, regions))
