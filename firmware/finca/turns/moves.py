"""One farmer's move, and the questions that the blade it reaches asks."""

from .. import mill
from ..actions import Step
from ..errors import Illegal
from ..pieces import COLLECTOR, GOODS, REGIONS, SLOTS
from ..state import State
from .draft import Draft

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .draft import Next

ALL_SLOTS = tuple(range(1, SLOTS + 1))
ALL_REGIONS = ALL_SLOTS[:REGIONS]


def farmer_slots(state: State, seat: int) -> tuple[int, ...]:
    return tuple(sorted(set(state.farmers[seat])))


class Trip:
    """A farmer goes from `slot` to `to`, over so many `lines`, for `count` goods of `blade`.

    Given `to` it is a gust, or from slot 0 a placing. Given `take`, `blade` is the good taken.
    """

    def __init__(self, state: State, slot: int, to: int = 0, take: int | None = None) -> None:
        self.state = state
        self.slot = slot
        self.gust = to
        self.to, self.lines = (to, 0) if to else mill.landing(state, slot)
        self.count = mill.owed(state, slot, self.to) if slot else 1
        blade = state.header.mill[self.to - 1]
        self.moves_collector = slot > 0 and blade == COLLECTOR
        self.blade = blade if take is None else GOODS[take]

    def refills(self) -> bool:
        """Whether everyone first returns the good."""
        state, blade = self.state, self.blade
        return (
            not state.tracker and blade in GOODS and state.supply(GOODS.index(blade)) < self.count
        )

    def refills_carts(self) -> bool:
        return self.lines > self.state.free_carts()

    def step(self, take: int | None = None, collector: int = 0) -> Step:
        """The move as an action holds it, with the answers to what the blade reached asks."""
        return Step(self.slot, take, collector, self.gust) if self.slot else Step(self.to, take)

    def finish(self, then: "Callable[[Step], Next]") -> "Next":
        """Ask what the blade reached needs to know, and hand on the whole step."""
        state, slot, gust = self.state, self.slot, self.gust

        def with_good(take: int | None) -> "Next":
            if not self.moves_collector:
                return then(self.step(take))
            return Draft(
                state,
                "collector_to",
                "region",
                [region for region in ALL_REGIONS if region != state.collector],
                lambda region: then(self.step(take, region)),
                lambda _: Illegal("move_collector"),
                lambda _: Trip(state, slot, gust, take),
            )

        if state.tracker or self.blade in GOODS:
            return with_good(None)
        return Draft(
            state, "take", "good", range(6), with_good, None, lambda n: Trip(state, slot, gust, n)
        )
