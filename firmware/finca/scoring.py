"""Scores and winners."""

from .pieces import TOKEN, value
from .state import OVER, State

ITEMS = ("tiles", "fincas", "bonus", "actions", "token")
FINCA_POINTS = 5
UNUSED_POINTS = 2


def itemise(state: State, seat: int) -> tuple[int, ...]:
    """A player's points, in the order of ITEMS."""
    token = state.unused[seat].count(TOKEN)
    return (
        sum(map(value, state.tiles[seat])),
        FINCA_POINTS * len(state.fincas[seat]),
        sum(state.bonus[seat]),
        UNUSED_POINTS * (len(state.unused[seat]) - token),
        UNUSED_POINTS * token,
    )


def score(state: State, seat: int) -> int:
    total = state.totals[seat]
    return sum(itemise(state, seat)) if total is None else total


def overruled(state: State) -> list[int]:
    """The seats of a counted game whose score is frozen at a total that somebody entered."""
    seats = range(0 if state.tracker else len(state.totals))
    return [seat for seat in seats if state.totals[seat] is not None]


def is_scored(state: State) -> bool:
    """Whether the game has a result. A tracker game needs every player's total for that."""
    return state.phase == OVER and not (state.tracker and None in state.totals)


def tied(state: State, seat: int) -> list[int]:
    """The seats with this seat's score, itself included."""
    seats = range(len(state.totals))
    return [other for other in seats if score(state, other) == score(state, seat)]


def goods_left(state: State, seat: int) -> int:
    """What breaks a tie. A count at the table does so only if all who are tied have one."""
    if not state.tracker:
        return sum(state.goods[seat])
    if None in [state.goods_left[other] for other in tied(state, seat)]:
        return 0
    return state.goods_left[seat] or 0


def ranks(state: State) -> list[int]:
    """Each seat's place from 1. Ties go to the most goods left, and are otherwise shared."""
    keys = [(score(state, seat), goods_left(state, seat)) for seat in range(len(state.totals))]
    return [1 + len([other for other in keys if other > key]) for key in keys]


def winners(state: State) -> list[str]:
    if not is_scored(state):
        return []
    return [state.header.players[seat] for seat, rank in enumerate(ranks(state)) if rank == 1]
