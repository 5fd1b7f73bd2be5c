"""Entering a delivery: region, tile, finca tile and payment, for each stop."""

from finca import rules, scoring
from finca.actions import Delivery, Stop
from finca.choices import Cart
from finca.errors import Illegal
from finca.pieces import DROUGHT, picture, value, without
from finca.state import OVER, State

from ..ring import scenes
from ..ring.colours import GREEN, ORANGE
from ..session import Session
from ..text import narration
from . import pickers, tiles
from .menu import Ask, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware import Scene
    from .menu import Outcome

ANOTHER = "another_stop"


def obstacle(state: State, aid: str = "") -> Illegal | None:
    """Why this kind of delivery cannot be made now, if it cannot."""
    if aid != "large" and not state.carts[state.turn]:
        return Illegal("no_cart", state.colour())
    if not state.tracker and not Cart(state, aid).regions():
        return Illegal("nothing_fits")
    return None


def start(session: Session, state: State, aid: str = "") -> "Outcome":
    if state.tracker:
        return _tracked(session, state, aid)
    return Where(session, Cart(state, aid))


def _tracked(session: Session, state: State, aid: str) -> "Outcome":
    """Tracker mode only asks which face-up droughts the cart takes."""
    face_up = tuple(state.droughts_up())
    if not face_up:
        return Delivery((), aid)
    options = [(region,) for region in face_up] + ([face_up] if len(face_up) > 1 else []) + [()]

    def label(regions: tuple[int, ...]) -> str:
        if not regions:
            return session.words.say("entry.orders_only")
        return session.words.say("with_drought", "+".join([str(region) for region in regions]))

    def scene(regions: tuple[int, ...]) -> "Scene":
        return scenes.sweep(GREEN, 0, list(regions), ORANGE)

    def done(regions: tuple[int, ...]) -> Delivery:
        return Delivery(tuple([Stop(region, DROUGHT) for region in regions]), aid)

    return Ask(session, "takes_drought", options, done, label=label, scene=scene)


class Where(Menu):
    """The cart's next stop."""

    def __init__(self, session: Session, cart: Cart) -> None:
        self.cart = cart
        state, regions = cart.state, cart.regions()
        # A tile known to be payable is likeliest; then the collector's region, where any goods do.
        known = [region for region in regions if state.top[region - 1]]
        super().__init__(session, "deliver_to", regions, known[0] if known else state.collector)

    def pick(self, option: int) -> Menu:
        return _which(self.session, self.cart, option)

    def label(self, option: int) -> str:
        return self.session.words.region(option)

    def detail(self, option: int) -> list[str]:
        return pickers.region_facts(self.session, self.cart.state, option)

    def scene(self, option: int) -> "Scene":
        return scenes.island(self.cart.state, option)


def _which(session: Session, cart: Cart, region: int) -> Menu:
    def then(tile: str) -> "Outcome":
        if not cart.asks_finca(region):
            return _Load(session, cart, Stop(region, tile))
        return tiles.finca(
            session,
            cart.placed_fincas(),
            lambda finca: _Load(session, cart, Stop(region, tile, None, finca)),
        )

    def payable(tile: str) -> bool:
        return cart.can_pay(region, tile)

    open_ended = not cart.state.top[region - 1] and cart.room > 0 and max(cart.hand) > 0
    return tiles.order(session, cart.tiles(region), payable if open_ended else None, then)


class _Load(Menu):
    """The last step: OK on a payment delivers. The pictured goods are suggested if the hand has them."""

    hue = GREEN

    def __init__(self, session: Session, cart: Cart, stop: Stop) -> None:
        self._cart = cart
        self._stop = stop
        self._payments = payments = cart.payments(stop.region, stop.tile)
        size = sum(payments[0])
        completes = not cart.owes_short or 0 < size < value(stop.tile)
        closing = [pay for pay in payments if sum(pay) == size] if completes else []
        more = any(self._with(pay).regions() for pay in payments)
        options: list[object] = list(closing)
        if more:
            options.append(ANOTHER)
        if not options:
            raise Illegal("one_short")
        super().__init__(session, "deliver", options, self._suggest(closing))

    def pick(self, option: "tuple[int, ...] | str") -> "Outcome":
        if not isinstance(option, str):
            return self._with(option).delivery()
        payments = [pay for pay in self._payments if self._with(pay).regions()]
        return Ask(
            self.session,
            "pay",
            payments,
            lambda pay: Where(self.session, self._with(pay)),
            self._suggest(payments),
            label=lambda pay: self.session.words.goods(pay),
            hue=GREEN,
        )

    def label(self, option: "tuple[int, ...] | str") -> str:
        words = self.session.words
        if isinstance(option, str):
            return super().label(option)
        if self._stop.tile == DROUGHT:
            return words.say("entry.take_drought")
        return words.say("pay", words.goods(option)) if option.count(0) > 2 else words.goods(option)

    def detail(self, option: "tuple[int, ...] | str") -> list[str]:
        words, state = self.session.words, self._cart.state
        if isinstance(option, str):
            return super().detail(option)
        after = rules.apply(state, self._with(option).delivery())
        gain = scoring.score(after, state.turn) - scoring.score(state, state.turn)
        regions = "+".join([str(stop.region) for stop in self._cart.stops + (self._stop,)])
        lines = [words.say("delivery_gain", regions, gain)]
        if after.phase == OVER:
            lines.append(words.say("ends_game"))
        refilled = "".join([words.icon(good) for good in narration.refilled(after)])
        return lines + [words.say("refill_first", refilled)] if refilled else lines

    def _with(self, pay: tuple[int, ...]) -> Cart:
        stop = self._stop
        return self._cart.add(Stop(stop.region, stop.tile, pay, stop.finca))

    def _suggest(self, payments: list[tuple[int, ...]]) -> tuple[int, ...] | None:
        """The picture; or else the payment that leaves the most even hand."""
        if not payments or picture(self._stop.tile) in payments:
            return picture(self._stop.tile)
        return min(payments, key=lambda pay: sum([n * n for n in without(self._cart.hand, pay)]))
