"""What was deleted or replaced. Each change has a folder, which holds its files as they were."""

import contextlib
import dataclasses
import datetime
import os
import re
from pathlib import Path

from .. import files
from ..errors import Failure
from .entry import Entry
from .index import read_entry

DELETED, REPLACED, RENAMED, FALSE_START = "deleted", "replaced", "renamed", "false-start"
_STAMP = "%Y-%m-%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6}-\d{6})-(deleted|replaced|renamed|false-start)")


@dataclasses.dataclass(frozen=True)
class Change:
    """The folder's name is the time in UTC, so that no change of clocks disturbs the order."""

    folder: Path
    when: datetime.datetime
    why: str

    @property
    def name(self) -> str:
        return self.folder.name

    def files(self) -> list[Path]:
        paths = self.folder.iterdir() if self.folder.is_dir() else ()
        return sorted(path for path in paths if not path.name.startswith("."))

    def entries(self, most: int | None = None) -> list[Entry]:
        found = []
        for path in self.files()[:most]:
            with contextlib.suppress(Failure, OSError):
                found.append(read_entry(str(path), path.stat().st_mtime))
        return found

    def take(self, path: Path) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        os.replace(path, self.folder / path.name)

    def copy(self, path: Path) -> None:
        """For a file that is about to be written over, and must not be missing meanwhile."""
        status, copy = path.stat(), self.folder / path.name
        files.write_atomically(copy, path.read_bytes())
        os.chmod(copy, status.st_mode & 0o777)
        os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))


class Trash:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def begin(self, why: str) -> Change:
        """Its folder is made with its first file."""
        when = datetime.datetime.now(datetime.UTC)
        while (folder := self.folder / f"{when:{_STAMP}}-{why}").exists():
            when += datetime.timedelta(microseconds=1)
        return Change(folder, when, why)

    def changes(self) -> list[Change]:
        """The latest first."""
        found = []
        for name in sorted(os.listdir(self.folder) if self.folder.is_dir() else [], reverse=True):
            if parts := _NAME.fullmatch(name):
                with contextlib.suppress(ValueError, OSError):
                    when = datetime.datetime.strptime(parts[1], _STAMP).replace(tzinfo=datetime.UTC)
                    change = Change(self.folder / name, when, parts[2])
                    found += [change] * bool(change.files())
        return found

    def deleted(self) -> list[tuple[Change, Entry]]:
        changes = [change for change in self.changes() if change.why == DELETED]
        return [(change, entry) for change in changes for entry in change.entries()]
