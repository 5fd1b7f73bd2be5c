"""The history's folder: reading it, and changing it so that nothing is lost."""

import contextlib
import datetime
import os
import secrets
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import filelock

from finca.game import Game

from .. import files, records
from ..errors import Failure
from . import comments, course, note
from .entry import STAMP, Entry
from .index import SUFFIX, TRASH, Index, Listing
from .note import Note
from .trash import REPLACED, Change, Trash

_LOCK_WAIT_S = 60
_GRACE_S = 1


class Store:
    """Safe from any thread, and beside other processes, if every change is made `locked`."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or files.data_dir() / "history"
        self.trash = Trash(self.folder / TRASH)
        self._index = Index(self.folder)
        self._reading = threading.Lock()
        self._writing = filelock.FileLock(self.folder / ".lock", timeout=_LOCK_WAIT_S)

    def listing(self, cache: bool = True) -> Listing:
        """What has been read is cached even if the reading is cut short."""
        with self._reading:
            try:
                return self._index.scan()
            finally:
                if cache:
                    self._index.save()

    def wind_up(self) -> None:
        """Gives a long reading a moment to end, and then makes it raise `Stopped`."""
        self._index.deadline = time.monotonic() + _GRACE_S

    @contextlib.contextmanager
    def locked(self, deed: str = "change the games") -> Iterator[None]:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if not self._index.is_read:
                self.listing()  # it can take minutes, for which others must not have to wait
            with self._writing:
                yield
        except OSError as error:
            raise Failure(
                f"cannot {deed} in {self.folder} ({error.strerror or 'it is locked'}): "
                "mend that, or set FINCA_HOME"
            ) from None

    def load(self, entry: Entry) -> Game:
        return records.load(self.folder / entry.file, stored=True)

    def add(self, game: Game, timed: bool, evening: str = "") -> Entry:
        """A file of its own. Games that come within a second get the next seconds, to keep their order."""
        now = datetime.datetime.now()
        stamps = {name[: len(f"{now:{STAMP}}")] for name in os.listdir(self.folder)}
        while f"{now:{STAMP}}" in stamps:
            now += datetime.timedelta(seconds=1)
        name = f"{now:{STAMP}}-{secrets.token_hex(4)}"
        game = course.relabelled(game)
        game.header.date = game.header.date or now.date().isoformat()
        label = Note(evening or name, timed)
        return self._write(name + SUFFIX, label.on(game), game, label)

    def rewrite(self, entry: Entry, before: Game, after: Game, change: Change | None) -> Entry:
        """The file goes to the trash as it was: with that change, or else if something in it is lost."""
        if before.record() == after.record():
            return entry
        path = self.folder / entry.file
        data = records.read_bytes(path)
        old = note.read(data)
        label = Note(entry.evening, old.timed if old else entry.timed)
        # A file without a date is dated by its last change, which this one is about to be.
        after.header.date = after.header.date or entry.date
        plain = data in (before.record().encode(), old and old.on(before))
        text = None if plain else comments.rewritten(data, before, after, label)
        if change or not (plain or text) or _loses(before, after):
            (change or self.trash.begin(REPLACED)).copy(path)
        return self._write(entry.file, text or label.on(after), after, label)

    def _write(self, file: str, data: bytes, game: Game, label: Note) -> Entry:
        files.write_atomically(self.folder / file, data)
        entry = Entry.of(file, game, time.time(), label)
        with self._reading:
            self._index.learn(entry)
        return entry

    def remove(self, entry: Entry, change: Change) -> None:
        """With its copies, or one of those would take its place."""
        for file in [*self.listing(cache=False).copies.get(entry.file, []), entry.file]:
            change.take(self.folder / file)

    def bring_back(self, change: Change, path: Path, replaced: Change) -> None:
        """Whatever has the file's name now goes to `replaced`."""
        target = self.folder / path.name
        if target.exists():
            replaced.copy(target)
        os.replace(path, target)
        with contextlib.suppress(OSError):
            change.folder.rmdir()


def _loses(before: Game, after: Game) -> bool:
    """Whether a name, the date, a result or a line of the game is gone afterwards."""
    now = note.stated(after.header)
    if any(text and now.get(key) != text for key, text in note.stated(before.header).items()):
        return True
    had_result = course.progress(before) == course.SCORED and after.count > before.count
    return had_result or not course.continues(after, before)
