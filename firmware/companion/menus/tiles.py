"""Naming an order tile or a finca tile, of the 2009 edition or of any other."""

from finca import choices
from finca.pieces import CRATE, DROUGHT, FINCAS, GOODS, MIXED, copies, value

from ..ring.colours import GREEN, YELLOW
from ..session import Session
from . import pickers
from .menu import Ask, Menu, likeliest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .menu import Outcome

OTHER = "other_tile"
_LONG_LIST = 14


def order(
    session: Session,
    likely: list[str],
    allowed: "Callable[[str], bool] | None",
    then: "Callable[[str], Outcome]",
) -> Menu:
    """One of the likely tiles. With `allowed`, also any other tile that passes it."""
    extra = [OTHER] if allowed else []

    def picked(tile: str) -> "Outcome":
        return _any_order(session, allowed, then) if allowed and tile == OTHER else then(tile)

    if len(likely) <= _LONG_LIST:
        return _tile_list(session, likely + extra, picked)
    # Two short lists take fewer presses than one long one.
    by_value: dict[int, list[str]] = {}
    for tile in likely:
        by_value.setdefault(value(tile), []).append(tile)
    values = sorted(by_value)
    start = values[likeliest([sum([_weight(tile) for tile in by_value[size]]) for size in values])]
    return pickers.number(
        session,
        "tile_value",
        values,
        lambda size: _tile_list(session, by_value[size] + extra, picked),
        start,
        hue=GREEN,
    )


def _weight(tile: str) -> int:
    """Large tiles lie face up for longest, so more of the deliveries that can fill one do."""
    if tile in (OTHER, DROUGHT):
        return 0
    return copies(tile) * (1 + value(tile))


def _tile_list(session: Session, tiles: list[str], then: "Callable[[str], Outcome]") -> Menu:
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


def _any_order(
    session: Session, allowed: "Callable[[str], bool]", then: "Callable[[str], Outcome]"
) -> Menu:
    def sizes(kind: str) -> list[int]:
        return [size for size in range(1, 7) if allowed(str(size) + kind)]

    def with_size(kind: str, size: int) -> "Outcome":
        if kind == CRATE:
            return then(str(size) + kind)
        tiles = [tile for tile in choices.any_tile(GOODS.index(kind), size) if allowed(tile)]
        return _tile_list(session, tiles, then)

    def with_kind(kind: str) -> "Outcome":
        if kind == MIXED:
            return then(kind)
        return pickers.number(session, "how_many", sizes(kind), lambda n: with_size(kind, n), 1)

    kinds = [kind for kind in GOODS + (CRATE,) if sizes(kind)] + ([MIXED] if allowed(MIXED) else [])
    return Ask(session, "main_good", kinds, with_kind, label=lambda kind: session.words.name(kind))


def finca(session: Session, placed: tuple[str, ...], then: "Callable[[str], Outcome]") -> Menu:
    """Any finca tile but those `placed` elsewhere."""

    def label(name: str) -> str:
        return session.words.say("entry." + name) if name == OTHER else session.words.finca(name)

    def ask(options: list[str], picked: "Callable[[str], Outcome]") -> Menu:
        return Ask(session, "finca", options, picked, label=label, detail=lambda _: [], hue=YELLOW)

    def showing(good: str) -> list[str]:
        return [name for name in choices.any_finca(good) if name not in placed]

    def picked(name: str) -> "Outcome":
        if name != OTHER:
            return then(name)
        return ask([good for good in GOODS if showing(good)], lambda good: ask(showing(good), then))

    return ask([name for name in FINCAS if name not in placed] + [OTHER], picked)
