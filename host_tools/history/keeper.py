"""Copies a followed device's games into the archive, on a thread of its own."""

import contextlib
import dataclasses
import queue
import threading
from collections.abc import Callable

from finca.game import Game

from .. import files, records
from ..device import transfer
from ..device.client import Client
from ..device.follower import Follower, Snapshot
from ..device.replica import Mirror
from ..errors import Failure, LinkLost, Refused
from . import merging
from .archive import Archive, Sighting
from .entry import Entry
from .index import Stopped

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
        # By game id: how it came, and its latest record while that is not kept yet.
        self._sightings: dict[str, Sighting] = {}
        self._unkept: dict[str, str] = {}
        self._shelf_is_due = False
        # The current game's entry, and how its file stood when it was kept.
        self._entry: Entry | None = None
        self._stamped = 0

    def hear(self, snapshot: Snapshot) -> None:
        self._heard.put(snapshot)

    def stop(self) -> None:
        """What has been heard is kept first, unless a large folder is still to be read."""
        self._archive.wind_up()
        self._stopping.set()
        self.join()

    def run(self) -> None:
        pause, last_round = _PAUSE_S, False
        while not last_round:
            last_round = self._stopping.wait(pause)
            try:
                self.catch_up()
                pause = _PAUSE_S
            except Stopped:
                return
            except Failure as failure:
                self._on_kept(None, str(failure))
                pause = _RETRY_S

    def catch_up(self) -> None:
        """One round. Games are kept in the order of their play, so the device's earlier ones go first."""
        while not self._heard.empty():
            self._note(self._heard.get())
        current = self._last.game_id
        if current and self._stamped != self._stamp():
            self._unkept.setdefault(current, self._last.record())
        troubles = self._fetch() if self._shelf_is_due else []
        for game_id, record in list(self._unkept.items()):
            game = records.parse_record(record.encode(), stored=True)
            if game_id == current:
                self._keep_current(game_id, game)
            else:
                self._archive.take(game, self._sightings[game_id])
            del self._unkept[game_id]
        for trouble in troubles:
            self._on_kept(self._entry, trouble)

    def _note(self, snapshot: Snapshot) -> None:
        last, self._last = self._last, snapshot
        game_id, same = snapshot.game_id, snapshot.game_id == last.game_id
        watched = last.connection == "live"
        self._shelf_is_due |= snapshot.connection == "live" and not (same and watched)
        if not game_id:
            return
        if game_id not in self._sightings:
            fresh = all(line.startswith("reveal ") for line in snapshot.lines)
            # A game that the device has recovered from a damaged save has a new id too.
            pushed = watched and not fresh and "damaged" not in snapshot.warnings
            self._sightings[game_id] = Sighting(game_id, fresh, pushed)
        if not same or (snapshot.header, snapshot.lines) != (last.header, last.lines):
            self._unkept[game_id] = snapshot.record()

    def _keep_current(self, game_id: str, game: Game) -> None:
        with self._archive.locked("keep the game") if game.count else contextlib.nullcontext():
            self._entry = self._archive.take(game, self._sightings[game_id])
            self._stamped = self._stamp()
        self._on_kept(self._entry, "")
        self._tell_device(game_id, game)

    def _stamp(self) -> int:
        """It changes when the current game is mended, deleted or restored, by whichever program."""
        archive, entry = self._archive, self._entry
        try:
            return (
                (archive.folder / entry.file if entry else archive.trash.folder).stat().st_mtime_ns
            )
        except OSError:
            return 0

    def _tell_device(self, game_id: str, game: Game) -> None:
        """Names and totals that were mended in the history go to the table, so that the two agree."""
        if not self._entry or self._stopping.is_set():
            return
        seats = self._entry.seats
        names = {s.colour: s.name for s in seats if s.name != game.header.names.get(s.colour, "")}
        totals = []
        if self._entry.finished:
            totals = merging.totals_to_tell(self._archive.load(self._entry), game)

        def tell(client: Client, mirror: Mirror) -> None:
            mirror.sync(client)
            if (
                mirror.game_id != game_id
                or not mirror.game
                or mirror.game.record() != game.record()
            ):
                return
            for colour in names.keys() & set(game.header.players):
                client.request("name", game_id, colour, names[colour])
            for count, line in enumerate(totals, game.count):
                mirror.play(client, line, game_id, count)

        if names or totals:
            with contextlib.suppress(LinkLost, Refused):
                self._follower.call(tell).result()

    def _fetch(self) -> list[str]:
        """Each earlier game is a job of its own, so that the page never waits long for the line."""
        troubles = []
        with contextlib.suppress(LinkLost, Refused):  # it is read again when the device is back
            shelf, current = self._follower.call(lambda client, _: _shelf(client)).result()
            fetched = self._fetched()
            for number, kept in enumerate(shelf, 1):
                if self._stopping.is_set():
                    break
                if kept.game_id in fetched:
                    continue
                try:
                    game = self._earlier_game(kept)
                except LinkLost:
                    raise
                except Failure as failure:
                    troubles.append(str(failure))
                    continue
                sighting = self._sightings.get(kept.game_id, Sighting(kept.game_id))
                later = [each.game_id for each in shelf[number:]] + [current]
                self._archive.take(game, dataclasses.replace(sighting, later=later))
                self._unkept.pop(kept.game_id, None)
                with contextlib.suppress(OSError):
                    done = "\n".join([*self._fetched(), kept.game_id, ""])
                    files.write_atomically(self._archive.folder / _FETCHED, done.encode())
        self._shelf_is_due = False
        return troubles

    def _earlier_game(self, kept: transfer.Kept) -> Game:
        record = self._follower.call(lambda client, _: transfer.kept_record(client, kept)).result()
        return records.parse_record(
            record.encode(), f"the device's game {kept.number}", stored=True
        )

    def _fetched(self) -> list[str]:
        try:
            return (self._archive.folder / _FETCHED).read_text("ascii", "replace").split()
        except OSError:
            return []


def _shelf(client: Client) -> tuple[list[transfer.Kept], str]:
    """The games that can no longer change, and the current one's id.

    A damaged one is left out: its sound part went on as a copy.
    """
    shelf = transfer.kept_games(client)
    current = client.request("status", least=1)[0]
    return [kept for kept in shelf if kept.game_id != current and not kept.damaged], current
