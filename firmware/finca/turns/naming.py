"""Naming an order tile or a finca tile: one of the 2009 edition, or by "other_tile" any other."""

from ..actions import Reveal
from ..errors import Illegal
from ..island import drought_regions, placed_fincas
from ..pieces import CRATE, DECK, DROUGHT, FINCAS, GOODS, MIXED, copies, heap, write_goods
from ..state import State, put
from .draft import Draft

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from .draft import Next

OTHER = "other_tile"


def unseen_tiles(state: State, seen: tuple[str, ...]) -> list[str]:
    """The tiles of the deck of which a copy is neither held, face up nor among those `seen`."""
    seen += state.top
    for held in state.tiles:
        seen += held
    return [tile for tile in DECK if tile not in seen or seen.count(tile) < copies(tile)]


def any_tile(first: int, count: int) -> list[str]:
    """Every well-formed tile whose largest group is so many of this good."""
    tiles = [write_goods(heap(first, count))]
    for size in range(1, min(count, 6 - count) + 1):
        seconds = [second for second in range(6) if second != first]
        tiles += [write_goods(put(heap(first, count), second, size)) for second in seconds]
    return tiles


def any_finca(first: str) -> list[str]:
    """Every well-formed finca tile that shows this good."""
    return ["+".join([good for good in GOODS if good in (first, second)]) for second in GOODS]


def order(
    state: State,
    region: int,
    likely: "Sequence[str]",
    allowed: "Callable[[str], bool]",
    then: "Callable[[str], Next]",
) -> Draft:
    """One of the likely tiles, or any other order tile that is allowed."""

    def ask(
        question: str,
        kind: str,
        options: "Sequence[Any]",
        picked: "Callable[[Any], Next]",
        name: str = "",
    ) -> Draft:
        return Draft(state, question, kind, options, picked, region=region, name=name)

    def fitting(name: str, size: int) -> list[str]:
        tiles = [str(size) + name] if name == CRATE else any_tile(GOODS.index(name), size)
        return list(filter(allowed, tiles))  # a comprehension is one call more on the Pico's stack

    def has(name: str, size: int) -> bool:
        # A second group only makes a tile dearer, except that it lets a tile of 1 be paid short.
        return allowed(str(size) + name) or (size == 1 and bool(fitting(name, size)))

    def with_name(name: str) -> Draft:
        if name == MIXED:
            return ask("tile", "tile", [name], then)
        sizes = [size for size in range(1, 7) if has(name, size)]
        return ask(
            "how_many", "number", sizes, lambda n: ask("tile", "tile", fitting(name, n), then), name
        )

    def picked(tile: str) -> "Next":
        if tile != OTHER:
            return then(tile)
        names = []
        for name in GOODS + (CRATE,):
            if has(name, 2) or has(name, 1):
                names.append(name)
        return ask("main_good", "name", names + [MIXED] * allowed(MIXED), with_name)

    # Whoever can take any order tile can take a small crate tile.
    others = allowed("2crate") or allowed("1crate")
    return ask("tile", "tile", list(likely) + [OTHER] * others, picked)


def finca(
    state: State, region: int, placed: tuple[str, ...], then: "Callable[[str], Next]"
) -> Draft:
    """Any finca tile but those `placed` elsewhere."""

    def ask(question: str, kind: str, options: list[str], picked: "Callable[[str], Next]") -> Draft:
        return Draft(state, question, kind, options, picked, why_not, region=region)

    def why_not(name: str) -> Illegal | None:
        return Illegal("finca_placed") if name and name in placed else None

    def showing(good: str) -> list[str]:
        return [name for name in any_finca(good) if name not in placed]

    def picked(name: str) -> "Next":
        if name != OTHER:
            return then(name)
        goods = [good for good in GOODS if showing(good)]
        return ask("finca_good", "name", goods, lambda g: ask("finca", "finca", showing(g), then))

    return ask("finca", "finca", [name for name in FINCAS if name not in placed] + [OTHER], picked)


def reveal(state: State, region: int, of_finca: bool = False) -> Draft:
    """Naming a region's face-up order, or its finca tile."""

    def then(tile: str) -> Reveal:
        return Reveal(region, tile, of_finca)

    if of_finca:
        return finca(state, region, placed_fincas(state), then)
    drought = [DROUGHT] if region in drought_regions(state) else []
    return order(state, region, unseen_tiles(state, ()) + drought, lambda _: True, then)
