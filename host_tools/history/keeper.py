"""Copies a followed device's games into the archive, on a thread of its own."""

import contextlib
import queue
import threading
from collections.abc import Callable

from .. import files
from ..device import transfer
from ..device.client import Client
from ..device.follower import Follower, Snapshot
from ..errors import Failure, LinkLost
from .archive import Archive
from .entry import Entry

_PAUSE_S = 0.2
_RETRY_S = 5
_FETCHED = ".fetched"


class Keeper(threading.Thread):
    """`on_kept` gets the current game's entry after each change, or else what went wrong."""

    def __init__(
        self, archive: Archive, follower: Follower, on_kept: Callable[[Entry | None, str], None]
    ) -> None:
        super().__init__(daemon=True)
        self._archive = archive
        self._follower = follower
        self._on_kept = on_kept
        self._heard: queue.SimpleQueue[Snapshot] = queue.SimpleQueue()
        self._stopping = threading.Event()
        self._last = Snapshot()
        # By game id: the latest record, and whether its names were changed.
        self._unkept: dict[str, tuple[str, bool]] = {}
        self._shelf: list[transfer.Kept] | None = []

    def hear(self, snapshot: Snapshot) -> None:
        self._heard.put(snapshot)

    def stop(self) -> None:
        """What has been heard is kept first."""
        self._stopping.set()
        self.join()

    def run(self) -> None:
        pause, last_round = _PAUSE_S, False
        while not last_round:
            last_round = self._stopping.wait(pause)
            while not self._heard.empty():
                self._note(self._heard.get())
            try:
                self._keep()
                if not last_round:
                    self._fetch()
                pause = _PAUSE_S
            except Failure as failure:
                self._on_kept(None, str(failure))
                pause = _RETRY_S

    def _note(self, snapshot: Snapshot) -> None:
        last, self._last = self._last, snapshot
        game_id, same = snapshot.game_id, snapshot.game_id == last.game_id
        if snapshot.connection == "live" and not (same and last.connection == "live"):
            self._shelf = None
        if game_id and not (
            same and (snapshot.header, snapshot.lines) == (last.header, last.lines)
        ):
            renamed = self._unkept.get(game_id, ("", False))[1]
            renamed |= same and snapshot.header[1:] != last.header[1:]  # not the format
            self._unkept[game_id] = snapshot.record(), renamed

    def _keep(self) -> None:
        for game_id in list(self._unkept):
            self._on_kept(self._archive.keep(*self._unkept[game_id]), "")
            del self._unkept[game_id]

    def _fetch(self) -> None:
        """One of the device's earlier games a round, so that the page never waits long for the line."""
        try:
            if self._shelf is None:
                self._shelf = []
                shelf = self._follower.call(lambda client, _: _earlier_games(client)).result()
                fetched = self._fetched()
                self._shelf = [kept for kept in shelf if kept.game_id not in fetched]
            elif self._shelf:
                kept = self._shelf.pop()
                job = self._follower.call(lambda client, _: transfer.kept_record(client, kept))
                self._archive.keep(job.result())
                with contextlib.suppress(OSError):
                    done = "\n".join([*self._fetched(), kept.game_id, ""])
                    files.write_atomically(self._archive.folder / _FETCHED, done.encode())
        except LinkLost:
            pass  # the shelf is read again when the device is back

    def _fetched(self) -> list[str]:
        try:
            return (self._archive.folder / _FETCHED).read_text("ascii", "replace").split()
        except OSError:
            return []


def _earlier_games(client: Client) -> list[transfer.Kept]:
    """Those that can no longer change. A damaged one is left out: its sound part went on as a copy."""
    shelf = transfer.kept_games(client)
    current = client.request("status", least=1)[0]
    return [kept for kept in shelf if kept.game_id != current and not kept.damaged]
