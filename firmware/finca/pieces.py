"""What is in the box.

A good is its index in GOODS, and a heap of goods is a tuple of six counts.
Order tiles and finca tiles are their written forms, such as "3almond+2grape".
"""

GOODS = ("fig", "almond", "olive", "orange", "grape", "lemon")
COLOURS = ("red", "yellow", "green", "blue", "purple", "white")
WILD = "wild"
COLLECTOR = "collector"
BLADES = GOODS + (WILD, COLLECTOR)
MODULES = ("drought", "bonus", "actions")
ACTION_TILES = ("double", "gust", "large", "less")
TOKEN = "token"
DROUGHT = "drought"
MIXED = "6mixed"
CRATE = "crate"
BONUS_TILES = (7, 6, 5, 4)
NO_GOODS = (0, 0, 0, 0, 0, 0)

SLOTS = 12
REGIONS = 10
STACK = 4
GOODS_EACH = 18
DROUGHTS = 2
ORDER_TILES = 42
MAX_SCORE = 300

# The 2009 edition's mix. It only orders what menus offer: the rules take any well-formed tile.
FINCAS = GOODS + ("fig+almond", "orange+grape", "olive+lemon", CRATE)
DECK = tuple(str(count) + good for count in (1, 2, 3) for good in GOODS) + (
    "2fig+2almond",
    "2fig+2lemon",
    "2almond+2orange",
    "2olive+2grape",
    "2olive+2lemon",
    "2orange+2grape",
    "4crate",
    "5crate",
    "3fig+2olive",
    "3almond+2grape",
    "3olive+2almond",
    "3orange+2fig",
    "3grape+2lemon",
    "3lemon+2orange",
    "6crate",
    MIXED,
)

_pictures: dict[str, tuple[int, ...]] = {MIXED: (1, 1, 1, 1, 1, 1), DROUGHT: NO_GOODS}


def is_crate(tile: str) -> bool:
    return tile.endswith(CRATE)


def copies(tile: str) -> int:
    """How many of a tile of DECK the box holds."""
    return 3 if tile == MIXED or is_crate(tile) else 1


def picture(tile: str) -> tuple[int, ...]:
    """The goods that a tile shows. Crate tiles and droughts show none."""
    goods = _pictures.get(tile)
    if goods is None:
        counts = [0] * 6
        if not is_crate(tile):
            for group in tile.split("+"):
                counts[GOODS.index(group[1:])] = int(group[0])
        goods = tuple(counts)
        if tile in DECK:
            _pictures[tile] = goods
    return goods


def value(tile: str) -> int:
    if tile == DROUGHT:
        return 2
    return sum(_pictures.get(tile) or picture(tile)) or int(tile[0])


def heap(good: int, count: int) -> tuple[int, ...]:
    return NO_GOODS[:good] + (count,) + NO_GOODS[good + 1 :]


def without(goods: tuple[int, ...], spent: tuple[int, ...]) -> tuple[int, ...]:
    # Spelled out, like `covers`.
    return (
        goods[0] - spent[0],
        goods[1] - spent[1],
        goods[2] - spent[2],
        goods[3] - spent[3],
        goods[4] - spent[4],
        goods[5] - spent[5],
    )


def covers(hand: tuple[int, ...], goods: tuple[int, ...]) -> bool:
    # Spelled out, since a menu asks this of every tile between a press and the light.
    return (
        hand[0] >= goods[0]
        and hand[1] >= goods[1]
        and hand[2] >= goods[2]
        and hand[3] >= goods[3]
        and hand[4] >= goods[4]
        and hand[5] >= goods[5]
    )


def groups(goods: tuple[int, ...]) -> list[tuple[int, int]]:
    """The (count, good) pairs of a heap in written order: larger first, then as in GOODS."""
    found: list[tuple[int, int]] = []
    for good in range(6):
        if goods[good]:
            at = len(found)
            while at and found[at - 1][0] < goods[good]:
                at -= 1
            found.insert(at, (goods[good], good))
    return found


def write_goods(goods: tuple[int, ...]) -> str:
    return "+".join([str(count) + GOODS[good] for count, good in groups(goods)]) or "none"
