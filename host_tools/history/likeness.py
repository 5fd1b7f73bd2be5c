"""Tells a corrected record of a game from another game, by how many turns the two share."""

import difflib
import zlib
from typing import NamedTuple

from finca.game import Game

from . import course

# Two games with one placing share some turns by chance: hardly ever this many, nor half of them.
_MANY = 20
# A shorter game is known by all of its turns but one, if it has this many after the placing.
_TELLING = 12
# One that is shorter still must be as long as its copy.
_FEWEST = 4
# Shorter runs of equal turns come about by chance.
_RUN = 3
_NO_TURNS = ("end", "reveal ", *course.TOTALS)


class Trace(NamedTuple):
    """Digests of the mill and of the whole set-up, and a letter for each line in force."""

    mill: str = ""
    setup: str = ""
    placing: str = ""
    turns: str = ""

    @property
    def letters(self) -> str:
        return self.placing + self.turns


def trace_of(game: Game) -> Trace:
    placing = turns = ""
    for line in course.in_force(game):
        if line.startswith(_NO_TURNS):
            continue
        letter = chr(ord("!") + zlib.crc32(line.encode()) % 94)
        if line.startswith("place "):
            placing += letter
        else:
            turns += letter
    mill, setup = " ".join(game.header.mill), "\n".join(course.setup(game.header))
    return Trace(mill and digest(mill), digest(setup), placing, turns)


def digest(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def alike(one: Trace, other: Trace) -> bool:
    """Whether the turns alone show two records to be of one game."""
    if one.setup != other.setup:
        return False
    shorter = min(len(one.turns), len(other.turns))
    if shorter >= _TELLING and shared(one, other) >= min(shorter - 1, _enough(shorter)):
        return True
    if one.placing != other.placing or len(one.turns) != len(other.turns):
        return False
    differing = sum(a != b for a, b in zip(one.turns, other.turns, strict=True))
    return differing <= 1 and len(one.turns if differing else one.letters) >= _FEWEST


def akin(one: Trace, other: Trace) -> bool:
    """Whether two records that are said to be of one game can be so. A rematch cannot."""
    shorter, longer = sorted((len(one.turns), len(other.turns)))
    if longer < _TELLING or one.letters.startswith(other.letters):
        return True
    needed = min(shorter * 2 // 3 + 1, _enough(shorter))
    return other.letters.startswith(one.letters) or shared(one, other) >= needed


def _enough(turns: int) -> int:
    return max(_MANY, turns // 2)


def shared(one: Trace, other: Trace) -> int:
    """The turns that both have, from the start or in runs."""
    matcher = difflib.SequenceMatcher(None, one.turns, other.turns, autojunk=False)
    return sum(size for a, b, size in matcher.get_matching_blocks() if size >= _RUN or a == b == 0)


def samples(trace: Trace) -> tuple[str, str]:
    """Pieces of which a corrected copy keeps at least one, to find it among thousands of games."""
    start = trace.placing + trace.turns[: _TELLING if len(trace.turns) >= 2 * _TELLING else 0]
    return trace.setup + start, trace.setup + trace.turns[-_TELLING:]


def is_false_start(first: Trace, second: Trace) -> bool:
    """Whether an unfinished game was only a first try at the one that followed it."""
    if first.mill and not first.turns:
        return first.mill == second.mill
    caught_up = first.setup == second.setup and second.letters.startswith(first.letters)
    return caught_up and len(first.turns) >= (1 if first.mill else _FEWEST)
