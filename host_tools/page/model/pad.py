"""The score pad, which adds up what a table counts at the end of a game that is not refereed."""

import re

from finca import totals
from finca.actions import Action
from finca.errors import Malformed
from finca.lexer import number
from finca.notation import MAX_SCORE
from finca.pieces import ACTION_TILES, BONUS_TILES, REGIONS
from finca.scoring import FINCA_POINTS, UNUSED_POINTS
from finca.state import State

# What one of each is worth, and how many there can be.
_FIELDS = {
    "tiles": (1, MAX_SCORE),
    "fincas": (FINCA_POINTS, REGIONS),
    "bonus": (1, sum(BONUS_TILES)),
    "unused": (UNUSED_POINTS, len(ACTION_TILES) + 1),
}


def blank(state: State) -> list[dict[str, str]]:
    """A row for each seat, with what the tracker knows filled in."""
    return [dict.fromkeys(_FIELDS, "") | {"unused": str(len(unused))} for unused in state.unused]


def total(row: dict[str, str]) -> int:
    """A field holds a number, or several to add up, such as `3+4 6`."""
    points = 0
    for field, (worth, most) in _FIELDS.items():
        count = sum(number(word, 0, most) for word in re.findall(r"[^\s+,]+", row.get(field, "")))
        points += worth * number(str(count), 0, most)
    if points > MAX_SCORE:
        raise Malformed("number", points, 0, MAX_SCORE)
    return points


def entry(
    state: State, rows: dict[str, dict[str, str]], left: dict[str, str] | None
) -> Action | list[str] | None:
    """The one action that enters the pad, if it changes anything; or the colours that are tied.

    Those must first give their goods `left`. Without that field a tie is shared. A player with no
    row keeps the total that was entered before.
    """
    players = state.header.players
    sums = [
        total(rows[colour]) if colour in rows else before
        for colour, before in zip(players, state.totals, strict=True)
    ]
    goods: list[int | None] = [None] * len(players)
    if left is not None and state.tracker:
        tied = totals.level(sums)
        if not all(left.get(players[seat], "").strip() for seat in tied):
            return [players[seat] for seat in tied]
        for seat in tied:
            goods[seat] = number(left[players[seat]].strip(), 0, totals.MAX_LEFT)
    return totals.change(state, sums, goods)
