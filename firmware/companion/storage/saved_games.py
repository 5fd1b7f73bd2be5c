"""The games on flash. A journal is named NUMBER-ID.KIND, and the highest number is the current game."""

from .files import ASIDE, Folder, is_full
from .journal import Journal, is_newer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..hardware import Hardware

OPEN = ".log"
FINISHED = ".end"
DAMAGED = ".bad"
KEEP = 40
_SET_UP_BYTES = 1024  # a header, and every farmer placed


def game_id(name: str) -> str:
    return name[7:15]


def _is_journal(name: str) -> bool:
    return len(name) == 19 and name[:6].isdigit() and name[15:] in (OPEN, FINISHED, DAMAGED)


class SavedGames:
    def __init__(self, hardware: "Hardware") -> None:
        self.folder = Folder(hardware.root + "games/")
        self._hardware = hardware
        self._number = 0

    def names(self) -> list[str]:
        """Oldest first."""
        return [name for name in self.folder.names() if _is_journal(name)]

    def current(self) -> Journal | None:
        """Also clears away what a power cut left half written."""
        latest = ""
        for name in self.folder.names():
            if name.endswith(ASIDE):
                self.folder.remove(name)
            elif _is_journal(name):
                latest = name
        self._number = int(latest[:6] or "0")
        return Journal(self.folder, latest) if latest[15:] in (OPEN, DAMAGED) else None

    def begin(self) -> Journal:
        self._number += 1
        random = self._hardware.random
        unique = (self._number, random(1 << 16), random(1 << 16))
        return Journal(self.folder, "%06d-%04x%04x" % unique + OPEN)

    def with_room(self, write: "Callable[[], None]", keep: str) -> None:
        """Write, and while the flash is full give up old games: unplayed, finished, then any."""
        while True:
            try:
                write()
                return
            except OSError as error:
                if not is_full(error) or not self._drop_one(keep):
                    raise

    def label(self, journal: Journal, kind: str) -> None:
        """The label is a convenience, so it may fail."""
        name = journal.name[:15] + kind
        try:
            if name != journal.name:
                self.folder.rename(journal.name, name)
                journal.name = name
        except OSError:
            pass

    def prune(self) -> None:
        """A set-up that was never played goes before any game does."""
        names = self.names()
        spare = len(names) - KEEP
        for name in names[:-1]:
            if spare > 0 and self._is_unplayed(name):
                spare -= self._drop(name)
        for old in self.names()[:-KEEP]:
            self._drop(old)

    def _is_unplayed(self, name: str) -> bool:
        self._hardware.feed()
        try:
            text = self.folder.read(name, 0, _SET_UP_BYTES)
        except OSError:
            return False
        played = b" move " in text or b" set " in text or name.endswith(DAMAGED)
        return len(text) < _SET_UP_BYTES and not played

    def _drop_one(self, keep: str) -> bool:
        old = [name for name in self.names()[:-1] if name != keep]
        unplayed = [name for name in old if self._is_unplayed(name)]
        finished = [name for name in old if name.endswith(FINISHED)]
        return any(self._drop(name) for name in unplayed + finished + old)

    def _drop(self, name: str) -> bool:
        self._hardware.feed()
        try:
            if is_newer(self.folder.read(name, 0, 32).split(b"\n")[0]):
                return False
        except OSError:
            pass
        return self.folder.remove(name)
