"""Keeps each evening once, with its newest facts. docs/history.md gives the rules in words."""

import dataclasses
from collections.abc import Collection, Iterable

from finca.game import Game

from .. import records
from . import course, likeness, merging, note
from .entry import Entry
from .index import Listing
from .ledger import Copy, Ledger
from .note import Note
from .store import Store
from .trash import FALSE_START, REPLACED


@dataclasses.dataclass(frozen=True)
class Sighting:
    """How a game came to be on a device, as far as the host could tell.

    It is `fresh` if it was seen before its first turn, and `pushed` if it was seen to arrive with
    turns. With neither, it was found there. `note` is that of the record that was pushed, and `later`
    are the ids of the games that have followed it.
    """

    game_id: str = ""
    fresh: bool = False
    pushed: bool = False
    note: Note | None = None
    later: Collection[str] = ()


class Archive(Store):
    def keep(self, record: str, renamed: bool = False) -> Entry | None:
        """The entry of a game that is on no device; None if it has no action, or a longer copy is kept.

        Names that were mended in the kept file stand, unless `renamed`.
        """
        data = record.encode()
        game = records.parse_record(data, stored=True)
        with self.locked("keep the game"):
            entry = self.take(game, Sighting(pushed=True, note=note.read(data)))
            if entry and renamed:
                kept = self.load(entry)
                named = course.relabelled(kept)
                named.header.names = game.header.names
                entry = self.rewrite(entry, kept, named, None)
        outgrown = entry and entry.actions > game.count and entry.play != _entry_of(game).play
        return None if outgrown else entry

    def take(self, game: Game, sighting: Sighting, add: bool = True) -> Entry | None:
        """Brings the game's entry up to date. With `add`, an unknown game gets one."""
        if not game.count:
            return None
        with self.locked("keep the game"):
            return _Intake(self, game, sighting).run(add)


class _Intake:
    """One game's way into the history."""

    def __init__(self, store: Store, game: Game, sighting: Sighting) -> None:
        self._store, self._game, self._sighting = store, game, sighting
        self._new = _entry_of(game)
        self._listing: Listing = store.listing(cache=False)
        self._ledger = Ledger(store.folder)
        self._known = self._ledger.copies.get(sighting.game_id)
        # Copies of the same evening that came to the device later, but to the history first.
        self._followers: list[Copy] = []

    def run(self, add: bool) -> Entry | None:
        evening = self._known.evening if self._known else self._recognise()
        entry = self._listing.entry(evening)
        if evening and not entry:
            if not self._revives():
                self._note(self._known or Copy(evening, {}))
                return None
            entry = self._undelete(evening)
        if entry and entry.finished and not likeness.akin(entry.trace, self._new.trace):
            # Taken back to its start and played anew, it is a rematch.
            entry, evening, self._known = None, "", None
        if entry:
            return None if self._must_wait(entry) else self._update(entry)
        return self._add(evening) if add and not self._is_too_early() else None

    def _recognise(self) -> str:
        """The evening that a game with an unknown id belongs to, deleted or not."""
        if self._sighting.fresh:
            return ""
        if found := self._match(self._listing.entries):
            return found
        deleted = (entry for _, entry in self._store.trash.deleted())
        return self._match(entry for entry in deleted if not self._must_wait(entry))

    def _match(self, entries: Iterable[Entry]) -> str:
        new, label = self._new, self._sighting.note
        names = [seat.name for seat in new.seats]
        scores = [
            (
                named,
                entry.play == new.play,
                likeness.shared(entry.trace, new.trace),
                [seat.name for seat in entry.seats] == names,
                number,
                entry.evening,
            )
            for number, entry in enumerate(entries)
            for named in [bool(label and label.evening == entry.evening)]
            if (named and likeness.akin(entry.trace, new.trace)) or self._is_same(entry)
        ]
        return max(scores)[-1] if scores else ""

    def _is_same(self, entry: Entry) -> bool:
        new = self._new
        if entry.trace.setup != new.trace.setup:
            return False
        if entry.play == new.play or likeness.alike(entry.trace, new.trace):
            return True
        # An entry without a result may be the same game, caught before it could be told by its turns.
        return (
            not entry.scored
            and new.openings.startswith(entry.openings)
            and entry in self._listing.entries
            and course.continues(self._game, self._store.load(entry))
        )

    def _must_wait(self, entry: Entry) -> bool:
        """Part of a finished game may be looked at, played to another end, or the start of a rematch."""
        if self._known or not entry.finished:
            return False
        return course.progress(merging.standing(self._game)) == course.UNFINISHED

    def _is_too_early(self) -> bool:
        """Whether all that it has so far is the start of a kept game, which it may turn out to be."""
        new = self._new
        return not (self._sighting.fresh or self._known or new.finished) and any(
            entry.openings.startswith(new.openings)
            and course.continues(self._store.load(entry), self._game)
            for entry in self._listing.entries
        )

    def _revives(self) -> bool:
        """A deleted game stays so, unless it is pushed again or played on."""
        if not self._known:
            return self._sighting.pushed
        news = course.written(self._game)[self._known.seen :]
        return any(line not in course.LOOKING for line in news)

    def _undelete(self, evening: str) -> Entry | None:
        store = self._store
        for change, entry in store.trash.deleted():
            if entry.evening == evening:
                store.bring_back(change, change.folder / entry.file, store.trash.begin(REPLACED))
                break
        self._listing = store.listing(cache=False)
        return self._listing.entry(evening)

    def _add(self, evening: str) -> Entry:
        sighting = self._sighting
        game = merging.standing(self._game)
        unfinished = course.progress(game) == course.UNFINISHED
        entry = self._store.add(game, unfinished or sighting.fresh or sighting.pushed, evening)
        before = self._ledger.latest()
        after = before.evening if before and sighting.game_id else ""
        self._note(Copy(entry.evening, {}, agreed=game.count, played=unfinished, after=after))
        self._store.listing()
        return entry

    def _update(self, entry: Entry) -> Entry:
        game, sighting, known = self._game, self._sighting, self._known
        kept, last = self._store.load(entry), self._ledger.latest(entry.evening)
        copy = known or Copy(entry.evening, {})
        if game.count < copy.seen:
            copy.agreed = 0  # the device has lost actions that it could not save
        later = [self._ledger.copies.get(game_id) for game_id in sighting.later]
        self._followers = [c for c in later if c and c.evening == entry.evening and c.agreed]
        if known and known.seen == game.count:
            is_news = False
        elif self._followers:
            is_news = course.progress(game) > course.progress(kept)
        else:
            # Of a game that is merely found on the device, the entry may be the mended version.
            is_news = bool(last or sighting.pushed or course.continues(game, kept))
        source = merging.take_course(kept, game, copy) if is_news else kept
        merged = course.relabelled(source)
        merged.header.date = kept.header.date
        merged.header.names = {
            colour: name
            for colour, name in kept.header.names.items()
            if colour in merged.header.players
        }
        edited = merging.take_facts(merged.header, game.header, *self._base(entry, last))
        copy.edited = sorted({*copy.edited, *edited})
        entry = self._store.rewrite(entry, kept, merged, None)
        self._note(copy)
        return entry

    def _base(self, entry: Entry, last: Copy | None) -> tuple[dict[str, str] | None, bool]:
        """The facts that the game had before anyone changed it, and whether it had all of them."""
        label = self._sighting.note
        if self._followers:
            # It counts only in what no later copy was edited in.
            now = note.facts(self._game.header)
            base = self._known.facts if self._known else now
            newer = {key for copy in self._followers for key in copy.edited}
            return base | {key: now[key] for key in newer & now.keys()}, True
        if self._known:
            return self._known.facts, True
        if label and label.evening == entry.evening:
            return label.sent, bool(label.sent)
        if last:
            return last.facts, False
        return {} if self._sighting.pushed else None, False

    def _note(self, copy: Copy) -> None:
        copy.facts, copy.seen = note.facts(self._game.header), self._game.count
        first = self._listing.entry(copy.after)
        if not first or first.finished:
            copy.after = ""
        elif likeness.is_false_start(first.trace, self._new.trace):
            self._store.remove(first, self._store.trash.begin(FALSE_START))
            copy.after = ""
        self._ledger.put(self._sighting.game_id or copy.evening, copy, late=bool(self._followers))


def _entry_of(game: Game) -> Entry:
    return Entry.of("", game, 0)
