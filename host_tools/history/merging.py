"""What an entry takes from a copy of its game: all that was changed in the copy, and nothing else."""

import difflib

from finca.errors import Refusal
from finca.game import Game
from finca.header import Header

from . import course, note
from .course import UNFINISHED, progress
from .ledger import Copy


def take_facts(header: Header, theirs: Header, base: dict[str, str] | None, blanks: bool) -> None:
    """Takes the names and the date that differ from `base`. Without one, only gaps are filled.

    `blanks` is whether a missing name has been taken out, and was not just never there.
    """
    ours, digests = note.stated(header), note.facts(theirs)
    for key, text in note.stated(theirs).items():
        changed = not ours.get(key) if base is None else digests[key] != base.get(key)
        if not changed or key not in ours:
            continue
        if key == "date":
            header.date = text or header.date
        elif text:
            header.names[key] = text
        elif blanks:
            header.names.pop(key, None)


def take_course(kept: Game, game: Game, copy: Copy) -> Game:
    """The game whose set-up and actions the entry is to have. It notes in `copy` what was taken."""
    offered = standing(game, copy.played)
    count = offered.count
    if copy.agreed and not course.continues(game, kept):
        offered = _carried_over(kept, game, offered, copy.agreed)
    elif not copy.agreed and _is_earlier(offered, kept):
        return kept
    if progress(offered) < progress(kept) and not copy.played:
        return kept
    copy.agreed = count
    copy.played |= progress(offered) == UNFINISHED
    return offered


def standing(game: Game, played: bool = False) -> Game:
    """The game before its last run of undo and redo, if that run only went back from its result.

    That is someone looking. But in a game that is being `played`, an `end` can be taken back.
    """
    lines = course.written(game)
    while lines and lines[-1] in course.LOOKING:
        lines.pop()
    if len(lines) == game.count or (played and lines[-1] == "end"):
        return game
    before = course.replay(game.header, lines)
    return before if progress(before) > progress(game) else game


def _is_earlier(offered: Game, kept: Game) -> bool:
    """Whether it is the kept game at an earlier turn, which has nothing to add."""
    if progress(offered) != UNFINISHED or course.continues(offered, kept):
        return False
    return course.continues(kept, offered) or course.begins(
        course.in_force(kept), course.in_force(offered)
    )


def _carried_over(kept: Game, game: Game, offered: Game, agreed: int) -> Game:
    """The copy's latest actions with what was mended in the entry, if the two go together."""
    before = course.in_force(course.replay(game.header, course.written(game)[:agreed]))
    theirs = _edits(before, course.in_force(offered))
    if not theirs:
        return kept
    ours = [
        (start, end, lines)
        for start, end, lines in _edits(before, course.in_force(kept))
        if not any(start < last and first < end for first, last, _ in theirs)
    ]
    if not ours and course.setup(kept.header) == course.setup(game.header):
        return offered
    # Each line, behind what is put in before it. The copy's lines come last, as the newer ones.
    places: list[tuple[list[str], list[str]]] = [([], [line]) for line in before] + [([], [])]
    for start, end, lines in ours + theirs:
        places[end][0].extend(lines)
        for _, own in places[start:end]:
            own.clear()
    try:
        return course.replay(kept.header, [line for new, own in places for line in new + own])
    except Refusal:
        return offered


def _edits(before: list[str], after: list[str]) -> list[tuple[int, int, list[str]]]:
    """Each run of lines that was replaced, and what stands there now."""
    changes = difflib.SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return [(start, end, after[a:b]) for kind, start, end, a, b in changes if kind != "equal"]
