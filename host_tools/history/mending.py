"""Changes that a person makes to the history. Each returns the change in the trash that reverses it."""

import dataclasses
import re
from collections.abc import Mapping

from finca import rules
from finca.actions import Action
from finca.errors import Illegal
from finca.game import Game
from finca.header import Header
from finca.notation import parse
from finca.state import OVER

from ..typed import dates
from ..wording import check_text
from . import course
from .entry import Entry, person_named
from .store import Store
from .trash import DELETED, RENAMED, REPLACED, Change


@dataclasses.dataclass(frozen=True)
class Edit:
    """By colour: a name, and a total as it is written in `set scores`: `41`, `41 left 3` or `none`."""

    names: Mapping[str, str] = dataclasses.field(default_factory=dict)
    date: str | None = None
    totals: Mapping[str, str] = dataclasses.field(default_factory=dict)


def edit(store: Store, evening: str, wanted: Edit) -> Change:
    with store.locked():
        entry, change = _entry(store, evening), store.trash.begin(REPLACED)
        kept = store.load(entry)
        store.rewrite(entry, kept, _edited(kept, wanted), change)
        return change


def rename(store: Store, person: str, name: str) -> Change:
    """In all games. A name that another player has merges the two."""
    if not person_named(name):
        raise Illegal("history_no_name")
    with store.locked():
        change = store.trash.begin(RENAMED)
        for entry in store.listing().entries:
            if names := {seat.colour: name for seat in entry.seats if seat.person == person}:
                kept = store.load(entry)
                store.rewrite(entry, kept, _edited(kept, Edit(names)), change)
        return change


def delete(store: Store, evening: str) -> Change:
    with store.locked():
        change = store.trash.begin(DELETED)
        store.remove(_entry(store, evening), change)
        return change


def restore(store: Store, name: str) -> Change:
    """Puts a change's files back. What they replace goes to the trash in its turn."""
    with store.locked():
        change = next((each for each in store.trash.changes() if each.name == name), None)
        if change is None:
            raise Illegal("history_gone")
        replaced = store.trash.begin(RENAMED if change.why == RENAMED else REPLACED)
        _make_way(store, change.entries(), replaced)
        for path in change.files():
            store.bring_back(change, path, replaced)
        return replaced


def _make_way(store: Store, entries: list[Entry], replaced: Change) -> None:
    """Another file of the same evening may be newer, and would go on counting."""
    listing = store.listing()
    restored = {entry.file for entry in entries}
    evenings = {entry.evening for entry in entries}
    for entry in listing.entries:
        held = {entry.file, *listing.copies.get(entry.file, [])}
        if entry.evening in evenings or held & restored:
            for file in held - restored:
                replaced.take(store.folder / file)


def _entry(store: Store, evening: str) -> Entry:
    entry = store.listing().entry(evening)
    if entry is None:
        raise Illegal("history_gone")
    return entry


def _edited(kept: Game, wanted: Edit) -> Game:
    """A total ends a game that is not over."""
    game = course.replay(kept.header, course.written(kept))
    for colour, name in wanted.names.items():
        _set_name(game.header, colour, name)
    if wanted.date is not None:
        game.header.date = dates.to_iso(wanted.date)
    for colour, text in wanted.totals.items():
        action = _total(game, colour, text)
        before, after = game.state, rules.apply(game.state, action)
        if (after.totals, after.goods_left) != (before.totals, before.goods_left):
            if before.phase != OVER:
                game.play("end")
            game.play(action)
    return game


def _total(game: Game, colour: str, text: str) -> Action:
    """Only the goods left need format 2."""
    seat = game.header.seat(colour)
    parts = re.fullmatch(r"(none|[0-9]+)(?: left ([0-9]+))?", " ".join(text.split()) or "none")
    if not parts:
        raise Illegal("history_total")
    with_goods = parts[2] or game.state.goods_left[seat] is not None
    return parse(f"set {'scores' if with_goods else 'score'} {colour} {parts[0]}")


def _set_name(header: Header, colour: str, name: str) -> None:
    header.seat(colour)
    check_text(name)
    header.read(f"name {colour} {' '.join(name.splitlines())}")
