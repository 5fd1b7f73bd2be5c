"""Naming an order tile or a finca tile, of the 2009 edition or of any other."""

from finca.pieces import DROUGHT, GOODS, copies, value
from finca.turns import Draft
from finca.turns.naming import OTHER

from ..ring.colours import GREEN, YELLOW
from ..session import Session
from . import pickers
from .menu import Ask, Menu, likeliest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .menu import Then

_LONG_LIST = 14
_KEYED_LIST = 11  # a key for each, and one for another tile


def menu(session: Session, draft: Draft, then: "Then") -> Menu:
    """The menu for any question of finca.turns.naming."""
    question, kind, options = draft.question, draft.kind, draft.options
    if kind == "number":
        return how_many(session, draft, then)
    if kind != "tile":

        def label(name: str) -> str:
            words = session.words
            return words.say("entry." + name) if name == OTHER else words.finca(name)

        hue = YELLOW if question.startswith("finca") else GREEN
        return Ask(session, question, options, then, label=label, detail=lambda _: [], hue=hue)
    tiles = [tile for tile in options if tile != OTHER]
    if len(tiles) <= (_KEYED_LIST if session.settings["input"] == "keypad" else _LONG_LIST):
        return _tile_list(session, list(options), then)
    # Two short lists take fewer presses than one long one.
    by_value: dict[int, list[str]] = {}
    for tile in tiles:
        by_value.setdefault(value(tile), []).append(tile)
    values = sorted(by_value)
    start = values[likeliest([sum([_weight(tile) for tile in by_value[size]]) for size in values])]
    return pickers.number(
        session,
        "tile_value",
        values,
        lambda size: _tile_list(session, by_value[size] + [OTHER] * (OTHER in options), then),
        start,
        hue=GREEN,
    )


def how_many(session: Session, draft: Draft, then: "Then") -> Menu:
    """How many of one good: on a tile, or in a hand that is being put right."""
    words, name = session.words, draft.name
    return pickers.number(
        session,
        draft.question,
        draft.options,
        then,
        draft.current,
        heading=lambda: words.say("ask.how_many_of", words.name(name)),
        label=lambda count: words.say("count." + name, count),
    )


def _weight(tile: str) -> int:
    """Large tiles lie face up for longest, so more of the deliveries that can fill one do."""
    if tile in (OTHER, DROUGHT):
        return 0
    return copies(tile) * (1 + value(tile))


def _tile_list(session: Session, tiles: "Sequence[str]", then: "Then") -> Menu:
    def label(tile: str) -> str:
        return session.words.say("entry." + tile) if tile == OTHER else session.words.tile(tile)

    def detail(tile: str) -> list[str]:
        words = session.words
        if tile == OTHER:
            return [words.say("about." + tile)]
        names = [words.name(group[1:]) for group in tile.split("+") if group[1:] in GOODS]
        return [" + ".join(names), words.say("points", value(tile))]

    start = tiles[likeliest([_weight(tile) for tile in tiles])]
    return Ask(session, "tile", tiles, then, start, label=label, detail=detail, hue=GREEN)
