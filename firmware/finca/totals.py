"""`set scores`: the totals that a table counted, and the goods left that break a tie, in one line."""

from .actions import Correction
from .errors import Illegal, Malformed
from .lexer import Words, number
from .pieces import MAX_SCORE
from .state import State, put

MAX_LEFT = 180


class Totals(Correction):
    """Each row is a colour, its total and its goods left. None is what has not been counted."""

    def __init__(self, rows: "tuple[tuple[str, int | None, int | None], ...]") -> None:
        super().__init__("scores")
        self.rows = rows

    def __str__(self) -> str:
        parts = []
        for colour, total, left in self.rows:
            text = colour + " " + ("none" if total is None else str(total))
            parts.append(text if left is None else text + " left " + str(left))
        return "set scores " + ", ".join(parts)


def read(words: Words) -> Totals:
    rows: list[tuple[str, int | None, int | None]] = []
    while not rows or words.skip(","):
        colour = words.colour()
        if colour in [row[0] for row in rows]:
            raise Malformed("twice", colour)
        total = left = None
        if not words.skip("none"):
            total = number(words.take(), 0, MAX_SCORE)
            if words.skip("left"):
                left = number(words.take(), 0, MAX_LEFT)
        rows.append((colour, total, left))
    words.finish(("left", ","))
    return Totals(tuple(rows))


def apply(state: State, action: Totals) -> None:
    for colour, total, left in action.rows:
        seat = state.header.seat(colour)
        if left is not None and not state.tracker:
            raise Illegal("counted")
        state.totals = put(state.totals, seat, total)
        state.goods_left = put(state.goods_left, seat, left)
