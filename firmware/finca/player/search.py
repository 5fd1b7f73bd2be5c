"""Looking ahead over the likely turns. All of it is generators, which yield between small steps."""

from .. import rules, scoring
from ..actions import Action
from ..state import OVER, State
from .outlook import Outlook, lateness
from .shortlist import shortlist

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .shortlist import Slices

WON = 1_000_000
_BEYOND = 2 * WON


def lead(worths: list[int], seat: int) -> int:
    """How far a seat is ahead of the others, of whom the best counts most."""
    others = worths[:seat] + worths[seat + 1 :]
    return worths[seat] - (max(others) + sum(others) // len(others) >> 1)


class Search:
    """Alpha-beta for one seat against all others, over each player's few likeliest turns.

    A value is the seat's lead in hundredths of a point, which counts for more the nearer the end.
    """

    def __init__(self, state: State, budget: int) -> None:
        self.state = state
        self.outlook = Outlook(state)
        self.budget = budget

    def judge(self, state: State, outlook: Outlook, plies: int) -> int:
        seat = self.state.turn
        if state.phase != OVER:
            return lead(outlook.worths(state), seat) * (64 + lateness(outlook.distance)) >> 6
        ranks = scoring.ranks(state)
        ahead = lead([scoring.score(state, each) for each in range(len(ranks))], seat)
        if ranks[seat] == 1 and ranks.count(1) > 1:
            return 0
        # A win is better sooner, and a loss later: the others may miss it.
        return ahead + (WON + 1000 * plies) * (1 if ranks[seat] == 1 else -1)

    def rate(self, action: Action, plies: int, width: int, floor: int) -> "Slices[int | None]":
        """A turn's value after so many more, or None if the budget runs out.

        A value at or under the floor says only that the turn is no better than that.
        """
        seat = self.state.turn
        rivals = width if len(self.state.goods) == 2 else 1
        # The line being followed is a list, not a recursion, to spare the Pico's stack.
        line: "list[tuple[State, Outlook, list[Action], int, int, int, int | None]]" = []
        state, outlook, turns, tries = self.state, self.outlook, [action], 1
        low, high = floor, _BEYOND
        best: int | None = None
        while True:
            if turns and tries and low < high:
                if self.budget <= 0 and plies:
                    return None
                self.budget -= 1
                action = turns.pop()
                after = rules.apply(state, action)
                yield
                view = outlook
                if after.phase == OVER:
                    if line and turns and scoring.ranks(after)[state.turn] > 1:
                        continue  # nobody ends a game to lose it
                elif action.verb == "deliver":
                    view = Outlook(after, outlook)
                    yield
                tries -= 1
                if len(line) < plies and after.phase != OVER:
                    line.append((state, outlook, turns, tries, low, high, best))
                    state, outlook, best = after, view, None
                    tries = width if state.turn == seat else rivals
                    turns = yield from shortlist(state, outlook, False)
                    continue
                value = self.judge(after, view, plies - len(line))
                yield
            elif line:
                assert best is not None
                value = best
                state, outlook, turns, tries, low, high, best = line.pop()
            else:
                return best
            if state.turn == seat:
                if best is None or value > best:
                    best = value
                    low = max(low, value)
            elif best is None or value < best:
                best = value
                high = min(high, value)
