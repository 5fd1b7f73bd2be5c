"""Loading a cart by taps. Every choice offered leads to a legal delivery."""

from collections.abc import Iterator

from companion.text import narration
from finca import rules
from finca.actions import Delivery, Stop
from finca.choices import Cart
from finca.pieces import DROUGHT, value, write_goods

from . import scene
from .dialogue import Choice, Dialogue
from .tap_tiles import EVERY_TILE, finca_tile, order_tile


def regions(cart: Cart) -> list[int]:
    return [region for region in cart.regions() if any(_payable(cart, region))]


def deliver(talk: Dialogue, cart: Cart, region: int = 0) -> Delivery:
    """Given a region, the first stop is there."""
    while True:
        if region:
            cart = cart.add(_stop(talk, cart, region))
            talk.so_far = narration.tell(talk.words, talk.state, cart.delivery())
        options = [(talk.region(further), further) for further in regions(cart)]
        key = "ask.deliver_to"
        if cart.is_complete():
            if refilled := narration.refilled(rules.apply(talk.state, cart.delivery())):
                goods = ", ".join(map(talk.words.name, refilled))
                talk.so_far += ". " + talk.words.say("do.refill", goods)
            key = "page.ask_further" if options else "page.ask_deliver"
            options.append((talk.entry("deliver", "cart"), 0))
        region = talk.pick(key, options, skip=cart.state.tracker and not cart.stops)
        if not region:
            return cart.delivery()


def _stop(talk: Dialogue, cart: Cart, region: int) -> Stop:
    words = talk.words
    talk.so_far = words.region(region)
    tile = cart.state.top[region - 1]
    if not tile:
        payable = list(_payable(cart, region))
        tile = order_tile(talk, [name for name in cart.tiles(region) if name in payable], payable)
    talk.so_far += ": " + words.tile(tile)
    ways = [
        (Choice("pay:" + write_goods(way), words.goods(way), scene.heap(way)), way)
        for way in _payments(cart, region, tile)
    ]
    pay = talk.pick("ask.pay", ways, skip=True)
    finca = finca_tile(talk, cart.placed_fincas()) if cart.asks_finca(region) else ""
    return Stop(region, tile, pay, finca)


def _payable(cart: Cart, region: int) -> Iterator[str]:
    """A tracker's cart stops only for a drought that shows."""
    top = cart.state.top[region - 1]
    if top or cart.state.tracker:
        yield from [top] if top and _payments(cart, region, top) else []
        return
    for tile in EVERY_TILE:
        if cart.can_pay(region, tile) and _payments(cart, region, tile):
            yield tile
    if not cart.owes_short and DROUGHT in cart.tiles(region):
        yield DROUGHT


def _payments(cart: Cart, region: int, tile: str) -> list[tuple[int, ...]]:
    """The tile that is paid one short comes first, or the cart might fill without any."""
    ways = cart.payments(region, tile)
    return [way for way in ways if sum(way) == value(tile) - 1] if cart.owes_short else ways
