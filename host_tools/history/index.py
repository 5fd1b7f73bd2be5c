"""Reads the history's folder. A cache spares replaying the files that have not changed."""

import contextlib
import dataclasses
import functools
import json
import math
import os
import time
import zlib
from pathlib import Path
from typing import Any

from companion import VERSION

from .. import files, records
from ..errors import Failure
from . import note, twins
from .entry import Entry, Seat
from .likeness import Trace

SUFFIX = ".finca"
TRASH = "trash"
# What Notepad and TextEdit add to a name unasked.
_ADDED = ".txt"
_NO_RECORDS = (".csv", "~", "desktop.ini", "thumbs.db", "icon\r")
_CACHE = ".index"
_CACHE_FORMAT = f"4 {VERSION}".encode()
_SEATS = [field.name for field in dataclasses.fields(Entry)].index("seats")
_seat = functools.lru_cache(maxsize=1024)(Seat)

# A file's time of change and its size, which tell whether its entry still holds.
Known = dict[str, tuple[int, int, Entry]]


class Stopped(Failure):
    """The reading was given up, as the program ends."""


@dataclasses.dataclass(frozen=True)
class Listing:
    """The games, oldest first, and a line for each file that is left out.

    `copies` names, for the file of an entry, the other files that hold the same evening.
    """

    entries: list[Entry]
    problems: list[str]
    copies: dict[str, list[str]] = dataclasses.field(default_factory=dict)

    def entry(self, evening: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.evening == evening), None)


class Index:
    """A scan replays no file after `deadline`, on the monotonic clock."""

    def __init__(self, folder: Path) -> None:
        self.deadline = math.inf
        self.is_read = False
        self._folder = folder
        self._known: Known | None = None
        self._listed: Listing | None = None
        self._unsaved = False

    def scan(self) -> Listing:
        if self._known is None:
            self._known = self._load()
        known, found, problems = self._known, set(), []
        inside = os.path.join(self._folder, "")
        for name in self._names():
            path = inside + name
            try:
                if not name.lower().endswith((SUFFIX, SUFFIX + _ADDED)):
                    problems += _stray(path)
                elif self._refresh(known, name, path):
                    found.add(name)
            except Stopped:
                raise
            except Failure as failure:
                problems.append(str(failure))
            except OSError as error:
                problems.append(f"cannot read {path}: {error.strerror}")
        for name in known.keys() - found:
            del known[name]
            self._listed = None
        self._listed, self.is_read = self._listed or _listing(known), True
        return dataclasses.replace(self._listed, problems=problems)

    def save(self) -> None:
        """It is only a cache, so a folder that cannot be written does no harm."""
        if self._unsaved and self._known:
            rows = json.dumps(list(self._known.values()), default=_as_row, separators=(",", ":"))
            body = rows.encode()
            with contextlib.suppress(OSError):
                files.write_atomically(self._folder / _CACHE, _seal(body) + b"\n" + body)
            self._unsaved = False

    def learn(self, entry: Entry) -> None:
        """Spares replaying a file that has just been written."""
        if self._known is not None:
            status = (self._folder / entry.file).stat()
            self._known[entry.file] = status.st_mtime_ns, status.st_size, entry
            self._listed, self._unsaved = None, True

    def _refresh(self, known: Known, name: str, path: str) -> bool:
        status = os.stat(path)
        stamp = status.st_mtime_ns, status.st_size
        if name in known and known[name][:2] == stamp:
            return True
        if not os.path.isfile(path):
            return False
        if time.monotonic() > self.deadline:
            raise Stopped(f"stopped before all of {self._folder} was read")
        known[name] = *stamp, read_entry(path, status.st_mtime)
        self._listed, self._unsaved = None, True
        return True

    def _names(self) -> list[str]:
        try:
            names = os.listdir(self._folder)
        except FileNotFoundError:
            return []
        except OSError as error:
            raise Failure(
                f"cannot read {self._folder} ({error.strerror}): mend it, or set FINCA_HOME"
            ) from None
        return sorted(name for name in names if not name.startswith(".") and name != TRASH)

    def _load(self) -> Known:
        try:
            seal, _, body = (self._folder / _CACHE).read_bytes().partition(b"\n")
        except OSError:
            return {}
        rows = json.loads(body) if seal == _seal(body) else []
        return {row[0]: (changed, size, _from_row(row)) for changed, size, row in rows}


def read_entry(path: str, changed: float) -> Entry:
    data = records.read_bytes(path)
    game = records.parse_record(data, path, stored=True)
    return Entry.of(os.path.basename(path), game, changed, note.read(data))


def _listing(known: Known) -> Listing:
    groups = twins.group(
        [row[2] for row in sorted(known.values(), key=lambda r: (r[0], r[2].file))]
    )
    return Listing(
        sorted((each[0] for each in groups), key=lambda e: (e.date, e.time, e.file)),
        [],
        {each[0].file: [copy.file for copy in each[1:]] for each in groups if each[1:]},
    )


def _stray(path: str) -> list[str]:
    """What may be meant as a game, but is not read as one."""
    if os.path.isdir(path):
        holds_games = any(SUFFIX in name.lower() for name in os.listdir(path))
        return [f"{path}: games in a folder are not read: move them up"] * holds_games
    if path.lower().endswith(_NO_RECORDS):
        return []
    return [f"{path}: if this is a game, give it a name that ends in {SUFFIX}"]


def _as_row(thing: Entry | Seat) -> list[object]:
    """Values without their names, which are read in half the time."""
    return list(vars(thing).values())


def _from_row(row: list[Any]) -> Entry:
    row[_SEATS] = tuple([_seat(*seat) for seat in row[_SEATS]])
    row[-1] = Trace(*row[-1])
    return Entry(*row)


def _seal(body: bytes) -> bytes:
    return b"%s %08x" % (_CACHE_FORMAT, zlib.crc32(body))
