"""A game's actions as lists of lines, and games made from such lists."""

import copy
from collections.abc import Iterable, Sequence

from finca import mending, scoring
from finca.game import Game
from finca.header import Header
from finca.state import OVER

UNFINISHED, UNSCORED, SCORED = range(3)
LOOKING = ("undo", "redo")
TOTALS = ("set score ", "set scores ")


def written(game: Game) -> list[str]:
    """Every action line, with undo, redo and what they took back."""
    return [game.lines[index] for index in range(game.count)]


def in_force(game: Game) -> list[str]:
    """The lines that lead to the game's state, with earlier turns as they were mended."""
    return [line for _, line in mending.in_force(game)]


def setup(header: Header) -> list[str]:
    """The header without its format, and without what says who played and when."""
    return [line for line in header.lines()[1:] if not line.startswith(("name ", "date "))]


def progress(game: Game) -> int:
    return (game.state.phase == OVER) + scoring.is_scored(game.state)


def replay(header: Header, lines: Iterable[str]) -> Game:
    """A game with a header of its own, whose names and date can be changed."""
    game = Game(_own(header))
    for line in lines:
        game.play(line, stored=True)
    return game


def relabelled(game: Game) -> Game:
    """The same play under a header of its own. It is for writing out, and not for playing on."""
    twin = copy.copy(game)
    twin.header = _own(game.header)
    return twin


def _own(header: Header) -> Header:
    own = copy.copy(header)
    own.names = dict(header.names)
    return own


def begins(whole: Sequence[str], start: Sequence[str]) -> bool:
    return whole[: len(start)] == start


def continues(later: Game, earlier: Game) -> bool:
    """Whether the later record is the earlier one, or that with lines added."""
    same_setup = setup(later.header) == setup(earlier.header)
    return same_setup and begins(written(later), written(earlier))
