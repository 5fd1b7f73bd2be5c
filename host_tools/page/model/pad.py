"""The score pad, which adds up what a table counts at the end of a tracker game."""

import re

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
