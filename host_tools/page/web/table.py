"""The one game that all pages show: follows the device, and wakes the pages when it changes."""

import asyncio
import dataclasses
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from companion.text.words import Words
from finca import seats
from finca.actions import Action
from finca.errors import Illegal
from finca.game import Game
from finca.state import State

from ...device.client import Client
from ...device.follower import Follower, Snapshot
from ...device.replica import Mirror
from ...history import bgstats, sending
from ...history.archive import Archive
from ...history.entry import Entry
from ...history.keeper import Keeper
from ...language import words_for
from ...virtual.board import VirtualBoard
from ...wording import safe
from ..model import panel, scene, seat, texts
from ..model.timeline import Timeline
from .opponent import Opponent

T = TypeVar("T")
# A game's id and its count of actions. Whatever changes the game quotes the one it was asked at.
Position = tuple[str, int]
_FRAME_S = 0.03
_GLANCE_S = 0.25


class Table:
    """Lives on the server's event loop. `board` is the virtual device, if it is one."""

    def __init__(self, connect: Callable[[], Client], board: VirtualBoard | None) -> None:
        self.board = board
        self.snapshot = Snapshot("catching_up")
        self.timeline: Timeline | None = None
        self.watchers: set[asyncio.Event] = set()
        self._loop = asyncio.get_running_loop()
        self._follower = Follower(connect, self._hear)
        self.archive = Archive()
        self._keeper = Keeper(self.archive, self._follower, self._hear_kept)
        self.entry: Entry | None = None
        self._trouble = ""
        self._opponent = Opponent(self.call, self._redraw)
        self._drawn: dict[Words, dict[str, Any]] = {}

    async def run(self) -> None:
        """Until cancelled."""
        self._follower.start()
        self._keeper.start()
        seen = None
        try:
            while True:
                board = self.board
                await asyncio.sleep(_FRAME_S if board else _GLANCE_S)
                front = board and (board.frame, bytes(board.panel.pixels))
                if seen != (now := (front, self._follower.is_silent())):
                    seen = now
                    self._wake()
        finally:
            await asyncio.to_thread(self._follower.stop)
            await asyncio.to_thread(self._keeper.stop)

    def join(self, watcher: asyncio.Event) -> None:
        self.watchers.add(watcher)
        self._follower.wants_view = True

    def leave(self, watcher: asyncio.Event) -> None:
        self.watchers.discard(watcher)
        self._follower.wants_view = bool(self.watchers)

    async def call(self, job: Callable[[Client, Mirror], T]) -> T:
        return await asyncio.wrap_future(self._follower.call(job))

    def state_at(self, position: Position) -> State:
        snapshot = self.snapshot
        if snapshot.state is None:
            raise Illegal("no_game")
        if position != (snapshot.game_id, len(snapshot.lines)):
            raise Illegal("stale")
        return snapshot.state

    async def play(self, position: Position, lines: list[str]) -> None:
        def job(client: Client, mirror: Mirror) -> None:
            for count, line in enumerate(lines, position[1]):
                mirror.play(client, line, position[0], count)

        await self.call(job)

    async def replace(self, position: Position, game: Game, data: bytes = b"") -> None:
        """`data` is the record as it was uploaded, which may say what entry of the history it is."""

        def job(client: Client, mirror: Mirror) -> None:
            mirror.sync(client)
            if position != (mirror.game_id, mirror.game.count if mirror.game else 0):
                raise Illegal("stale")
            sending.push(client, game, data, self.archive)

        await self.call(job)

    def follow(self, state: State, words: Words, taps: Sequence[object]) -> Action | dict[str, Any]:
        """The action that a turn's taps make at this table, or the next question."""
        return seat.follow(state, words, taps, self._opponent.proposal)

    def words(self, language: str) -> Words:
        return words_for(self.snapshot.settings, language)

    def parts(self, language: str) -> dict[str, dict[str, Any]]:
        """All that a page shows, in parts that change at different rates."""
        words, entry = self.words(language), self.entry
        if words not in self._drawn:
            self._drawn[words] = self._draw(words)
        return {
            "words": texts.vocabulary(words),
            "table": self._drawn[words],
            "kept": {
                "bgstats": bgstats.link(entry, words) if entry and entry.finished else None,
                "trouble": self._trouble,
            },
            "line": {"silent": self._follower.is_silent()},
            "panel": panel.front(self.snapshot, self.board),
        }

    def _draw(self, words: Words) -> dict[str, Any]:
        snapshot, line = self.snapshot, self.timeline
        return {
            "connection": snapshot.connection,
            "reason": snapshot.reason,
            "game": snapshot.game_id,
            "count": len(snapshot.lines),
            "can_undo": snapshot.can_undo,
            "can_redo": snapshot.can_redo,
            "warnings": [words.texts.get("warn." + name, name) for name in snapshot.warnings],
            "settings": words.settings | {"language": snapshot.settings.get("language", "en")},
            "scene": line and scene.scene(line, words, len(line.states) - 1),
            "question": line and self.follow(line.states[-1], words, ()),
        }

    def _hear(self, snapshot: Snapshot) -> None:
        self._keeper.hear(snapshot)
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._take, snapshot)

    def _hear_kept(self, entry: Entry | None, trouble: str) -> None:
        if trouble and trouble != self._trouble:
            print(safe(f"finca: history: {trouble}"), file=sys.stderr)
        self.entry, self._trouble = entry, trouble
        self._loop.call_soon_threadsafe(self._wake)

    def _take(self, snapshot: Snapshot) -> None:
        before, self.snapshot = self.snapshot, snapshot
        if dataclasses.replace(before, view=snapshot.view) != snapshot:
            self._drawn = {}
            if not snapshot.game_id:
                self.timeline = None
            else:
                timeline = self.timeline or Timeline(snapshot.header)
                self.timeline = timeline.follow(snapshot.header, snapshot.lines)
            line, live = self.timeline, snapshot.connection == "live"
            position = (snapshot.game_id, len(snapshot.lines)) if live else None
            self._opponent.follow(position, snapshot.state, seats.seed(line.game) if line else 0)
        self._wake()

    def _redraw(self) -> None:
        self._drawn = {}
        self._wake()

    def _wake(self) -> None:
        for watcher in self.watchers:
            watcher.set()
