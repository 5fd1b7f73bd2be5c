"""Whether a cart can stop somewhere. The top of a turn asks this without loading a delivery."""

from ..actions import Stop
from ..errors import Illegal
from ..island import capacity, drought_regions
from ..pieces import DROUGHT, ORDER_TILES, REGIONS, picture, value
from ..state import State
from .moves import ALL_REGIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def obstacle(state: State, aid: str = "", naming: bool = True) -> Illegal | None:
    """Why this kind of delivery cannot be made now, if it cannot."""
    if aid != "large" and not state.carts[state.turn]:
        return Illegal("no_cart", state.colour())
    if state.tracker:
        return None
    short = aid == "less"
    if any_order(state, (), state.goods[state.turn], room(state, aid, ()), short, naming):
        return None
    if short:
        return Illegal("none_short")
    hidden = [region for region in drought_regions(state) if not state.top[region - 1]]
    for region in state.droughts_up() + hidden:
        if not barred(state, (), region, naming):
            return None
    return Illegal("nothing_fits")


def room(state: State, aid: str, stops: tuple[Stop, ...]) -> int:
    """How many more goods the cart takes: none, once the players hold every order tile there is."""
    goods = capacity(aid)
    held = -state.droughts_taken()
    for tiles in state.tiles:
        held += len(tiles)
    for stop in stops:
        goods -= sum(stop.pay)
        held += stop.tile != DROUGHT
    return goods if held < ORDER_TILES and not state.tracker else 0


def any_order(
    state: State,
    stops: tuple[Stop, ...],
    hand: tuple[int, ...],
    room: int,
    short: bool,
    naming: bool,
) -> bool:
    """Whether one more order can be paid: in full, or with `short` one good short."""
    if room and max(hand):
        for region in ALL_REGIONS:
            top = state.top[region - 1]
            fits = pays(hand, room, top, region == state.collector, short) if top else naming
            if fits and not barred(state, stops, region, naming):
                return True
    return False


def pays(hand: tuple[int, ...], room: int, tile: str, taxed: bool, short: bool) -> bool:
    """Whether a hand can pay for an order tile, in full or with `short` one good short."""
    asked = picture(tile)
    size = sum(asked) or value(tile)
    if tile == DROUGHT or not 0 < size - short <= room:
        return False
    if not max(asked):
        return size - max(hand) <= short
    if _missing(asked, hand) <= short:
        return True
    return taxed and size - short <= sum(hand) and _missing(sorted(asked), sorted(hand)) <= short


def _missing(asked: "Sequence[int]", hand: "Sequence[int]") -> int:
    missing = 0
    for good in range(6):
        if asked[good] > hand[good]:
            missing += asked[good] - hand[good]
    return missing


def barred(state: State, stops: tuple[Stop, ...], region: int, naming: bool) -> Illegal | None:
    """Why a cart cannot stop in a region, whatever goods it carries."""
    left, finca = state.left[region - 1], state.finca[region - 1]
    for stop in stops:
        if stop.region == region:
            return Illegal("region_twice", region)
    if not left:
        return Illegal("empty_stack", region)
    if not (naming or (state.top[region - 1] and (finca or left > 1))):
        return Illegal("not_revealed", region)
    if left == 1:
        # A finca tile that this cart frees earlier counts as won, since a later stop can break a tie.
        won = [state.finca[stop.region - 1] for stop in stops if state.left[stop.region - 1] == 1]
        for held in state.fincas:
            won += held
        if finca and finca in won:
            return Illegal("finca_won", finca)
        if len(won) >= REGIONS:
            return Illegal("too_many", REGIONS)
    return None
