"""Looking back on a game: each player's chances after every turn, and the better turns there were.

All of it is an estimate. It is not sent to the Pico.
"""

from .. import scoring
from ..actions import Action, Delivery, Move
from ..state import OVER, State
from .levels import choose, finish
from .outlook import Outlook
from .search import PLY, Search, standing

# A value of so much doubles a player's odds of winning, as it did in games of the computer alone.
_DOUBLES_ODDS = 600
# The search leaves turns out, and so do people. So how the position looks at first sight keeps a
# part in the estimate, and nothing is certain before the end.
_TRUST = 0.8
_DOUBT = 0.01
# The turn played and the computer's own are compared over so many positions, and so many
# hundredths of a round.
_BUDGET = 600
_REACHES = (125, 200, 275)


class Verdict:
    """`chances` are each seat's after the turn. With `better`, the player's own were `could_be`."""

    def __init__(self, seat: int, chances: list[float], better: Action, could_be: float) -> None:
        self.seat = seat
        self.chances = chances
        self.better = better
        self.could_be = could_be

    @property
    def loss(self) -> float:
        return max(0.0, self.could_be - self.chances[self.seat])


def is_turn(action: Action) -> bool:
    return isinstance(action, (Move, Delivery))


def judge(before: State, played: Action, after: State, level: str = "hard") -> Verdict:
    """Compare a turn with the one that the computer would have played."""
    seat, better = before.turn, choose(before, level)
    own, best = _compare(before, (played, better))
    chances = outcome(after) if after.phase == OVER else _shares(after, seat, own)
    return Verdict(seat, chances, better, chances[seat] if better == played else best)


def _compare(state: State, actions: tuple[Action, ...]) -> list[float]:
    """The chance after each turn, from the deepest look-ahead that the budget allows for all of them."""
    search, seats = Search(state, _BUDGET, True), len(state.goods)
    looks = []
    for depth in [0] + [reach * seats - PLY for reach in _REACHES]:
        deeper = {action: finish(search.rate(action, depth)) for action in dict.fromkeys(actions)}
        if None in deeper.values():
            break
        looks.append([_chance(deeper[action] or 0, seats) for action in actions])
    return [_TRUST * far + (1 - _TRUST) * near for near, far in zip(looks[0], looks[-1])]


def outcome(end: State) -> list[float]:
    """The winners share the whole chance."""
    ranks = scoring.ranks(end)
    return [(rank == 1) / ranks.count(1) for rank in ranks]


def _chance(value: int, seats: int) -> float:
    doublings = max(-20.0, min(20.0, value / _DOUBLES_ODDS))
    return max(_DOUBT, min(1 - _DOUBT, 1 / (1 + (seats - 1) * float(2.0**-doublings))))


def _shares(state: State, seat: int, own: float) -> list[float]:
    """The search gives the mover's chance. The others share the rest, as the position looks."""
    outlook, seats = Outlook(state), len(state.goods)
    looks = [_chance(standing(state, outlook, each), seats) for each in range(seats)]
    rest = (1 - own) / (sum(looks) - looks[seat])
    return [own if each == seat else look * rest for each, look in enumerate(looks)]
