"""Where every piece is. What can be derived, such as the supply, is not stored."""

from binascii import crc32

from .header import Header
from .pieces import (
    ACTION_TILES,
    BONUS_TILES,
    DROUGHT,
    GOODS_EACH,
    NO_GOODS,
    REGIONS,
    STACK,
    TOKEN,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    T = TypeVar("T")

PLACING = "placing"
PLAYING = "playing"
OVER = "over"


def put(items: "tuple[T, ...]", index: int, item: "T") -> "tuple[T, ...]":
    return items[:index] + (item,) + items[index + 1 :]


def starting_unused(header: Header) -> tuple[str, ...]:
    """Island mode does not follow the action tiles."""
    tiles = ACTION_TILES if "actions" in header.modules and header.mode != "island" else ()
    return tiles + ((TOKEN,) if "drought" in header.modules else ())


class State:
    """Every field is immutable, so a copy shares all that it does not change.

    Players' fields are indexed by seat, regions' fields by region number - 1.
    """

    def __init__(self, header: Header, like: "State | None" = None) -> None:
        self.header = header
        # What the action that led here did, for the table to copy: see docs/architecture.md.
        self.notes: tuple[tuple[str, str, int], ...] = ()
        if like is None:
            self._set_up(header)
            return
        self.phase: str = like.phase
        self.turn: int = like.turn
        self.tracker: bool = like.tracker
        self.collector: int = like.collector
        self.left: tuple[int, ...] = like.left
        self.top: tuple[str, ...] = like.top
        self.finca: tuple[str, ...] = like.finca
        self.boxed: tuple[str, ...] = like.boxed  # finca tiles that a tie gave to nobody
        self.farmers: tuple[tuple[int, ...], ...] = like.farmers
        self.goods: tuple[tuple[int, ...], ...] = like.goods
        self.carts: tuple[int, ...] = like.carts
        self.tiles: tuple[tuple[str, ...], ...] = like.tiles
        self.fincas: tuple[tuple[str, ...], ...] = like.fincas
        self.bonus: tuple[tuple[int, ...], ...] = like.bonus
        self.unused: tuple[tuple[str, ...], ...] = like.unused
        self.totals: tuple[int | None, ...] = like.totals
        # Counted by the table to break a tie, in a game whose goods are not followed.
        self.goods_left: tuple[int | None, ...] = like.goods_left

    def _set_up(self, header: Header) -> None:
        seats = len(header.players)
        self.phase = PLAYING if header.mode == "island" else PLACING
        self.turn = 0
        self.tracker = header.mode != "referee"
        self.collector = header.collector
        self.left = (STACK,) * REGIONS
        self.top = self.finca = ("",) * REGIONS
        self.boxed = ()
        self.farmers = self.tiles = self.fincas = self.bonus = ((),) * seats
        self.goods = (NO_GOODS,) * seats
        self.carts = (0,) * seats
        self.unused = (starting_unused(header),) * seats
        self.totals = self.goods_left = (None,) * seats

    def copy(self) -> "State":
        return State(self.header, self)

    def note(self, kind: str, name: str = "", number: int = 0) -> None:
        self.notes += ((kind, name, number),)

    def has_turn(self) -> bool:
        """Whether it is anybody's turn. In island mode it never is."""
        return self.phase != OVER and self.header.mode != "island"

    def colour(self) -> str:
        """Whose turn it is."""
        return self.header.players[self.turn]

    def crowd(self, slot: int) -> int:
        count = 0
        for slots in self.farmers:
            count += slots.count(slot)
        return count

    def supply(self, good: int) -> int:
        # It calls nothing, since the rules' deepest calls end here and the Pico's stack is small.
        count = self.header.options.get("goods", GOODS_EACH)
        for tiles in self.tiles:
            count -= 2 * tiles.count(DROUGHT)
        for hand in self.goods:
            count -= hand[good]
        return count

    def free_carts(self) -> int:
        return self.header.number("carts") - sum(self.carts)

    def bonus_left(self) -> list[int]:
        if "bonus" not in self.header.modules:
            return []
        return [tile for tile in BONUS_TILES if not any(tile in held for held in self.bonus)]

    def droughts_taken(self) -> int:
        count = 0
        for tiles in self.tiles:
            count += tiles.count(DROUGHT)
        return count

    def droughts_up(self) -> list[int]:
        return [index + 1 for index in range(REGIONS) if self.top[index] == DROUGHT]

    def droughts_seen(self) -> int:
        return self.droughts_taken() + self.top.count(DROUGHT)

    def digest(self) -> int:
        """A checksum of the position, equal on every Python."""
        table = (self.phase, self.turn, self.tracker, self.collector, self.header.mill)
        island = (self.left, self.top, self.finca)
        hands = (self.farmers, self.goods, self.carts, self.unused)
        won = (self.tiles, self.fincas, self.bonus, self.totals)
        text = repr((table, island, hands, won))
        # A game of format 1 keeps the digest that the first release gives it.
        if self.goods_left.count(None) < len(self.goods_left):
            text += repr(self.goods_left)
        return int(crc32(text.encode()))
