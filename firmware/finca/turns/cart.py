"""A delivery being loaded: where it can stop next, and what it can pay there."""

from .. import island
from ..actions import Delivery, Stop
from ..errors import Illegal
from ..pieces import DROUGHT, DROUGHTS, NO_GOODS, covers, heap, is_crate, picture, value, without
from ..state import State, put
from . import orders
from .moves import ALL_REGIONS


class Cart:
    """Every stop that it offers leads on to a legal delivery. `hand` is what is not yet loaded."""

    def __init__(
        self, state: State, aid: str = "", stops: tuple[Stop, ...] = (), naming: bool = True
    ) -> None:
        self.state = state
        self.aid = aid
        self.stops = stops
        self.naming = naming
        self.room = orders.room(state, aid, stops)
        self.owes_short = aid == "less" and not state.tracker
        # Droughts resolve first, wherever they stand among the stops.
        dry = state
        for stop in stops:
            if stop.tile == DROUGHT:
                dry = dry.copy()
                island.take_drought(dry)
            elif sum(stop.pay) < value(stop.tile):
                self.owes_short = False
        self._dry = dry
        self.hand = self._unloaded(dry)
        self._drier: tuple[int, ...] | None = None  # the hand after one more drought

    def add(self, stop: Stop) -> "Cart":
        return Cart(self.state, self.aid, self.stops + (stop,), self.naming)

    def delivery(self) -> Delivery:
        return Delivery(self.stops, self.aid)

    def is_complete(self) -> bool:
        return self._has_cart() and (self.state.tracker or bool(self.stops)) and not self.owes_short

    def regions(self) -> list[int]:
        """Where the cart can stop next."""
        found = []  # in a plain loop, since a menu goes no deeper on the Pico's stack than from here
        for region in ALL_REGIONS if self._has_cart() else ():
            if self._is_open(region):
                found.append(region)
        return found

    def why_not(self, region: int) -> Illegal:
        """The reason for a region that is not among `regions`."""
        state, top = self.state, self.state.top[region - 1]
        if state.tracker and not top:
            return Illegal("droughts_only")
        refusal = orders.barred(state, self.stops, region, self.naming)
        if refusal:
            return refusal
        if top == DROUGHT:
            return Illegal("one_short" if self.owes_short else "drought_first")
        load = sum([sum(stop.pay) for stop in self.stops])
        load += max(1, value(top) - self.owes_short) if top else 1
        if load > island.capacity(self.aid):
            return Illegal("overload", load, island.capacity(self.aid))
        if top and orders.pays(self.hand, self.room, top, region == state.collector, False):
            return Illegal("one_short")
        return Illegal("cannot_pay", state.colour(), region)

    def tiles(self, region: int) -> list[str]:
        """The region's revealed tile; or else those of the deck, unseen so far, that it can take."""
        from .naming import unseen_tiles

        top = self.state.top[region - 1]
        if top:
            return [top]
        unseen = unseen_tiles(self.state, tuple([stop.tile for stop in self.stops]))
        return [tile for tile in unseen + [DROUGHT] if self.can_pay(region, tile)]

    def can_pay(self, region: int, tile: str) -> bool:
        """Whether `payments` would list any. It is the quicker way to ask."""
        if tile == DROUGHT:
            return self._takes_drought(region)
        if self.owes_short and value(tile) == 1:
            return bool(self.payments(region, tile))
        return orders.pays(
            self.hand, self.room, tile, region == self.state.collector, self.owes_short
        )

    def payments(self, region: int, tile: str) -> list[tuple[int, ...]]:
        """Every way to pay for a tile from what is left of the hand. Short ones come first."""
        if tile == DROUGHT:
            return [NO_GOODS] if self._takes_drought(region) else []
        asked = heap(0, value(tile)) if is_crate(tile) else picture(tile)
        any_goods = is_crate(tile) or region == self.state.collector
        if not self.owes_short:
            return self._ways(asked, any_goods)
        found: list[tuple[int, ...]] = []
        for good in range(6):
            if asked[good] and sum(asked) > 1:
                ways = self._ways(put(asked, good, asked[good] - 1), any_goods)
                found += [way for way in ways if way not in found]
        for way in self._ways(asked, any_goods):
            if self._leads_on(Stop(region, tile, way), without(self.hand, way)):
                found.append(way)
        return found

    def closes(self, tile: str, pay: tuple[int, ...]) -> bool:
        """Whether the cart is complete once it makes this one of a tile's payments."""
        return not self.owes_short or 0 < sum(pay) < value(tile)

    def asks_finca(self, region: int) -> bool:
        state = self.state
        return state.left[region - 1] == 1 and not state.finca[region - 1]

    def placed_fincas(self) -> tuple[str, ...]:
        return island.placed_fincas(self.state) + tuple([stop.finca for stop in self.stops])

    def _has_cart(self) -> bool:
        return self.aid == "large" or self.state.carts[self.state.turn] > 0

    def _is_open(self, region: int) -> bool:
        top = self.state.top[region - 1]
        if top == DROUGHT:
            fits = self._takes_drought(region)
        elif top:
            fits = self.can_pay(region, top)
        else:
            loaded = self.room > 0 and max(self.hand) > 0
            fits = self.naming and (loaded or self._takes_drought(region))
        return fits and not orders.barred(self.state, self.stops, region, self.naming)

    def _takes_drought(self, region: int) -> bool:
        if self.state.top[region - 1] != DROUGHT and self._hidden_droughts() < 1:
            return False
        if self._drier is None:
            drier = self._dry.copy()
            island.take_drought(drier)
            self._drier = self._unloaded(drier)
        if min(self._drier) < 0:
            return False
        return not self.owes_short or self._leads_on(Stop(region, DROUGHT), self._drier)

    def _unloaded(self, dry: State) -> tuple[int, ...]:
        hand = dry.goods[dry.turn]
        for stop in self.stops:
            hand = without(hand, stop.pay)
        return hand

    def _leads_on(self, stop: Stop, hand: tuple[int, ...]) -> bool:
        """Whether a tile paid one short can follow a stop that leaves this hand."""
        stops = self.stops + (stop,)
        room = orders.room(self.state, self.aid, stops)
        return orders.any_order(self.state, stops, hand, room, True, self.naming)

    def _hidden_droughts(self) -> int:
        state = self.state
        if "drought" not in state.header.modules:
            return 0
        hidden = DROUGHTS - state.top.count(DROUGHT) - state.droughts_taken()
        for stop in self.stops:
            hidden -= stop.tile == DROUGHT and not state.top[stop.region - 1]
        return hidden

    def _ways(self, goods: tuple[int, ...], any_goods: bool) -> list[tuple[int, ...]]:
        """The goods themselves, or with `any_goods` all that the hand has in the same ratio."""
        hand = self.hand
        if sum(goods) > self.room:
            return []
        if not any_goods or goods.count(0) < 4:
            return [goods] if covers(hand, goods) else []
        small, large = sorted(goods)[4:]
        firsts = [good for good in range(6) if hand[good] >= large]
        if not small:
            return [heap(first, large) for first in firsts]
        return [
            put(heap(first, large), second, small)
            for first in firsts
            for second in range(first + 1 if small == large else 0, 6)
            if second != first and hand[second] >= small
        ]
