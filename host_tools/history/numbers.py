"""The numbers by which `finca history` lists games, and by which a command line names one."""

import os
from collections.abc import Iterator

from finca.game import Game

from ..errors import Failure
from .entry import Entry
from .store import Store


def numbered(entries: list[Entry]) -> Iterator[tuple[str, Entry]]:
    """Finished games are 1, 2, 3…, and unfinished ones u1, u2, u3…"""
    counts = {True: 0, False: 0}
    for entry in entries:
        counts[entry.finished] += 1
        yield f"{'' if entry.finished else 'u'}{counts[entry.finished]}", entry


def find(entries: list[Entry], wanted: str | int) -> Entry:
    """By its number, or by the name of its file."""
    text = str(wanted).strip()
    for number, entry in numbered(entries):
        if text.lower().lstrip("#0") == number or os.path.basename(text) == entry.file:
            return entry
    kind = "finished game" if text.lstrip("-").isdecimal() else "game"
    raise Failure(f"there is no {kind} {text}: see `finca history --all`")


def game(wanted: str | int) -> Game:
    store = Store()
    return store.load(find(store.listing().entries, wanted))
