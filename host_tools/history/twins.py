"""Finds the files of a folder that hold one and the same evening."""

import collections
import dataclasses
import itertools

from . import likeness
from .entry import Entry, began, stem
from .note import evening_of


def group(oldest_first: list[Entry]) -> list[list[Entry]]:
    """Each evening's files. The first one counts: the latest to be changed, of those furthest on."""
    keys = [(entry.evening, *likeness.samples(entry.trace)) for entry in oldest_first]
    counts = collections.Counter(itertools.chain.from_iterable(keys))
    common = {key for key, count in counts.items() if count > 1}
    alone, suspects = [], []
    for entry, own in zip(oldest_first, keys, strict=True):
        if common.isdisjoint(own):
            alone.append([entry])
        else:
            suspects.append(entry)
    age = {entry.file: number for number, entry in enumerate(suspects)}
    return alone + [_ranked(files, age) if files[1:] else files for files in _compare(suspects)]


def _compare(entries: list[Entry]) -> list[list[Entry]]:
    groups: list[list[Entry]] = []
    near: dict[str, list[list[Entry]]] = collections.defaultdict(list)
    ids: set[str] = set()
    # The history's own files found the groups, so that no copy takes an id from its original.
    for entry in sorted(entries, key=lambda e: (not e.noted, e.evening != stem(e.file), e.file)):
        keys = (entry.evening, *likeness.samples(entry.trace))
        found = (each for key in keys for each in near[key] if _same(each[0], entry))
        if files := next(found, None):
            files.append(entry)
            continue
        if entry.evening in ids:
            entry = dataclasses.replace(entry, evening=evening_of(entry.file), timed=False)
        ids.add(entry.evening)
        groups.append([entry])
        for key in keys:
            near[key].append(groups[-1])
    return groups


def _same(one: Entry, other: Entry) -> bool:
    """If only one has a note, it is the first."""
    if one.noted and other.noted:
        return one.evening == other.evening and likeness.akin(one.trace, other.trace)
    if one.noted and began(one.evening) and began(other.evening) and other.evening < one.evening:
        return False  # that file was there when this game was found to be a new one
    return one.play == other.play or likeness.alike(one.trace, other.trace)


def _ranked(files: list[Entry], age: dict[str, int]) -> list[Entry]:
    """Whichever file counts, the evening keeps the id and the time of its first."""
    first = files[0]
    best, *others = sorted(files, key=lambda e: (e.scored, e.finished, age[e.file]), reverse=True)
    timed = first.timed and best.date == first.date
    best = dataclasses.replace(best, evening=first.evening, time=first.time, timed=timed)
    return [best, *others]
