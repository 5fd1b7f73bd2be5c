"""The referee's outlook in a player's words, for the device and the page alike."""

from finca import outlook
from finca.pieces import GOODS
from finca.state import State

from .words import Words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    # The end of an `outlook.` key, and the good, finca tile or seat that it is about.
    Subject: TypeAlias = tuple[str, Any]


def subjects(state: State) -> "list[Subject]":
    found: "list[Subject]" = [("supply", None)]
    found += [("refill", good) for good in outlook.scarcest(state)]
    found.append(("end", None))
    found += [("finca", finca) for finca in outlook.open_fincas(state)]
    if state.bonus_left():
        found += [("bonus", seat) for seat in range(len(state.goods))]
    return found


def tell(words: Words, state: State, subject: "Subject") -> list[str]:
    """A short title, and then a sentence or two."""
    kind, about = subject
    if kind == "supply":
        goods = [words.count(GOODS[good], state.supply(good)) for good in range(6)]
        carts = words.say("count.cart", state.free_carts())
        return [carts, "  ".join(goods[:3]), "  ".join(goods[3:])]
    if kind == "refill":
        return _refill(words, state, about)
    if kind == "finca":
        return _finca(words, state, about)
    if kind == "bonus":
        lacking, tile = _listed(outlook.lacking(state, about)), state.bonus_left()[0]
        text = words.say("outlook.lacks" if lacking else "outlook.due", tile, lacking)
        return [_player(words, state, about), text]
    tiles, regions = outlook.shortest_end(state)
    return [
        words.say("outlook.empty", state.left.count(0), state.header.number("fincas")),
        words.say("outlook.to_go" if tiles else "outlook.next", tiles, _listed(regions)),
    ]


def _refill(words: Words, state: State, good: int) -> list[str]:
    supply, slots = state.supply(good), outlook.refilling_moves(state, good)
    title = words.say("outlook.left", words.name(GOODS[good]), supply)
    if slots:
        return [title, words.say("outlook.moves", _listed(slots))]
    return [title, words.say("outlook.harvest", supply + 1)]


def _finca(words: Words, state: State, finca: str) -> list[str]:
    ranked = outlook.standings(state, finca)
    leaders = [_player(words, state, seat) for count, seat in ranked if count == ranked[0][0]]
    lead = words.say("outlook.nobody")
    if len(leaders) > 1:
        lead = words.say("outlook.level", ranked[0][0], ", ".join(leaders))
    elif leaders:
        second = ranked[1][0] if len(ranked) > 1 else 0
        lead = words.say("outlook.leads", leaders[0], ranked[0][0], second)
    lines = [words.finca(finca), lead]
    if finca in state.finca:
        index = state.finca.index(finca)
        lines.append(words.say("outlook.lies", words.place(index + 1), state.left[index]))
    return lines


def _player(words: Words, state: State, seat: int) -> str:
    return words.player(state.header, state.header.players[seat])


def _listed(numbers: list[int]) -> str:
    return ", ".join([str(number) for number in numbers])
