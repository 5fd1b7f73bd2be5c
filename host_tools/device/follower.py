"""Follows a device from a thread of its own, reconnecting for as long as it runs."""

import dataclasses
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Literal, TypeVar

from finca.state import State

from ..errors import Failure, LinkLost
from . import replica
from .client import Client
from .replica import Mirror, View

T = TypeVar("T")
Connection = Literal["live", "catching_up", "lost"]

HEARTBEAT_S = 1.0
RECONNECT_S = 0.5
# A sound device answers sooner, even while it erases flash.
SILENT_S = 1.0


@dataclasses.dataclass(frozen=True)
class Snapshot:
    """All that is known of the device at one moment. While it is lost, this is the last game seen."""

    connection: Connection = "lost"
    reason: str = ""
    game_id: str = ""
    header: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    digest: str = ""
    state: State | None = dataclasses.field(default=None, compare=False)
    can_undo: bool = False
    can_redo: bool = False
    warnings: tuple[str, ...] = ()
    settings: dict[str, str] = dataclasses.field(default_factory=dict)
    view: View | None = None

    def record(self) -> str:
        return "".join(line + "\n" for line in self.header + self.lines)


class Follower(threading.Thread):
    """Jobs and `on_change` run on this thread, which alone touches the client and the mirror.

    `on_change` gets each snapshot that differs from the last.
    """

    def __init__(
        self, connect: Callable[[], Client], on_change: Callable[[Snapshot], None]
    ) -> None:
        super().__init__(daemon=True)
        self.snapshot = Snapshot()
        # While true, the prompt is fetched too, and the device counts this host as its screen.
        self.wants_view = False
        self._connect = connect
        self._on_change = on_change
        self._client: Client | None = None
        self._mirror = Mirror()
        self._view: View | None = None
        self._jobs: queue.SimpleQueue[tuple[Callable[[Client, Mirror], Any], Future[Any]]]
        self._jobs = queue.SimpleQueue()
        self._stopping = threading.Event()

    def call(self, job: Callable[[Client, Mirror], T]) -> Future[T]:
        """Run a job against the device. It fails with LinkLost, and is not kept, if the device is away."""
        future: Future[T] = Future()
        self._jobs.put((job, future))
        if self.snapshot.connection == "lost" or self._stopping.is_set():
            self._fail_jobs()
        return future

    def is_silent(self) -> bool:
        """Whether an answer is overdue, though the device is not yet given up. For any thread."""
        client = self._client
        asked_at = client and client.asked_at
        return bool(client and asked_at and client.clock() - asked_at > SILENT_S)

    def stop(self) -> None:
        self._stopping.set()
        self.join(timeout=2)

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                with self._connect() as client:
                    self._client = client
                    self._publish("catching_up")
                    self._follow(client)
            except Failure as failure:
                self._view = None
                self._publish("lost", str(failure))
            self._fail_jobs()
            self._stopping.wait(RECONNECT_S)

    def _follow(self, client: Client) -> None:
        due = 0.0
        while not self._stopping.is_set():
            in_step = client.clock() < due
            stale_view = self._view is None
            while client.events:
                event = client.events.popleft()
                if event[:1] == ["view"]:
                    stale_view = stale_view or event[1:2] != [
                        self._view.number if self._view else ""
                    ]
                elif self._mirror.take(event):
                    self._publish("live")
                else:
                    in_step = False
            if not in_step:
                self._mirror.sync(client)
                due = client.clock() + HEARTBEAT_S
                self._publish("live")
            if not self.wants_view:
                self._view = None
            elif stale_view or not in_step:
                self._view = replica.view(client)
                self._publish("live")
            if self._run_job(client):
                due = 0.0
            elif not client.events:
                client.poll()

    def _run_job(self, client: Client) -> bool:
        try:
            job, future = self._jobs.get_nowait()
        except queue.Empty:
            return False
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(job(client, self._mirror))
            except Exception as error:  # handed to whoever asked for the job
                future.set_exception(error)
        return True

    def _fail_jobs(self) -> None:
        while True:
            try:
                _, future = self._jobs.get_nowait()
            except queue.Empty:
                return
            if future.set_running_or_notify_cancel():
                future.set_exception(
                    LinkLost(self.snapshot.reason or "the device is not connected")
                )

    def _publish(self, connection: Connection, reason: str = "") -> None:
        snapshot = dataclasses.replace(
            self.snapshot, connection=connection, reason=reason, view=self._view
        )
        copy, game = self._mirror, self._mirror.game
        if connection == "live":
            snapshot = Snapshot(
                connection, warnings=copy.warnings, settings=copy.settings, view=self._view
            )
        if connection == "live" and game:
            snapshot = dataclasses.replace(
                snapshot,
                game_id=copy.game_id,
                header=tuple(game.header_lines()),
                lines=tuple(game.lines[index] for index in range(game.count)),
                digest=game.digest(),
                state=game.state,
                can_undo=game.depth > 0,
                can_redo=game.can_redo(),
            )
        if snapshot != self.snapshot:
            self.snapshot = snapshot
            self._on_change(snapshot)
