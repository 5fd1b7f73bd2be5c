"""Looking back on a game: each player's chances after every turn, and the better turns there were.

All of it is an estimate. It is not sent to the Pico.
"""

from .. import scoring
from ..actions import Action, Delivery, Move
from ..state import OVER, State
from .levels import choose, finish
from .outlook import Outlook
from .search import PLY, UNBOUNDED, Search, standing

# A value of so much doubles a player's odds of winning, as it did in games of the computer alone.
_DOUBLES_ODDS = 600
# Nothing is certain before the end: the search leaves turns out, and so do people.
_DOUBT = 0.01
# The turn played and the computer's own are both rated with so many hundredths of a round.
_REACH = 250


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
    seat, seats = before.turn, len(before.goods)
    search, better = Search(before, UNBOUNDED, True), choose(before, level)

    def rated(action: Action) -> float:
        value = finish(search.rate(action, _REACH * seats - PLY))
        assert value is not None
        return _chance(value, seats)

    chances = outcome(after) if after.phase == OVER else _shares(after, seat, rated(played))
    return Verdict(seat, chances, better, chances[seat] if better == played else rated(better))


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
