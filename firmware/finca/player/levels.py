"""The levels, and how a turn is picked: rate all sensible turns, then the best ones ever deeper."""

from ..actions import Action
from ..errors import Illegal
from ..header import LEVELS
from ..state import OVER, State
from .lot import Lot
from .search import WON, Search
from .shortlist import shortlist

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .shortlist import Slices, T

    # A value, a number that settles ties, and the turn.
    Rated = tuple[int, int, Action]
    # The budget of positions; the most by which a turn is misjudged; and for each further round
    # of look-ahead: how many turns get it, how far behind the best they may be, and how many
    # replies are tried. Values are in hundredths of a point.
    Plan = tuple[int, int, tuple[tuple[int, int, int], ...]]

# In the order of LEVELS.
PLANS: "tuple[Plan, ...]" = (
    (0, 150, ()),
    (150, 1, ((6, 300, 2),)),
    (1500, 1, ((10, 500, 4), (5, 250, 3), (3, 150, 3))),
)


def choose(state: State, level: str = "normal", seed: int = 0) -> Action:
    """A legal turn for the player on turn. The same arguments give the same turn on every Python."""
    return finish(rank(state, plan_of(level), seed))[0][2]


def think(state: State, level: str = "normal", seed: int = 0) -> "Iterator[Action | None]":
    """`choose` in small steps: None after each of them, and at last the turn."""
    rated = yield from rank(state, plan_of(level), seed)
    yield rated[0][2]


def plan_of(level: str) -> "Plan":
    if level not in LEVELS:
        raise ValueError("the levels are " + ", ".join(LEVELS))
    return PLANS[LEVELS.index(level)]


def rank(state: State, plan: "Plan", seed: int) -> "Slices[list[Rated]]":
    """The turns that were looked at most deeply, best first."""
    if state.phase == OVER:
        raise Illegal("over")
    if state.header.mode == "island":
        raise Illegal("no_turns")
    budget, blur, rounds = plan
    search, lot = Search(state, budget), Lot(seed)
    yield
    rated: "list[Rated]" = []
    for action in (yield from shortlist(state, search.outlook, True)):
        value = yield from search.rate(action, 0, 0, -2 * WON)
        if value is not None:
            rated.append((value + lot.below(blur), lot.below(1024) << 8 | len(rated), action))
    rated.sort(reverse=True)
    for index, (count, behind, width) in enumerate(rounds):
        rated = [turn for turn in rated[:count] if turn[0] >= rated[0][0] - behind]
        if len(rated) == 1:
            break
        # A turn need only be rated exactly if it can stay in for the next round.
        behind = rounds[index + 1][1] + 1 if rounds[index + 1 :] else 1
        deeper, floor = [], -2 * WON
        for _, tie, action in rated:
            value = yield from search.rate(action, (index + 1) * len(state.goods), width, floor)
            if value is None:
                break
            deeper.append((value, tie, action))
            floor = max(floor, value - behind)
        rated = sorted(deeper, reverse=True) or rated
    return rated


def finish(slices: "Slices[T]") -> "T":
    """Run through all steps at once, for the result."""
    try:
        while True:
            next(slices)
    except StopIteration as stop:
        result: "T" = stop.value
        return result
