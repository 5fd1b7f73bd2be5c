"""The route for a game that one page shows by itself, apart from the device and the history.

The server keeps nothing of such a game. An answer holds a `scene`, perhaps a `question`, and in
`kept` the fields that the page sends again with its next request. In the middle of a turn it holds
the next `question` alone.
"""

import asyncio
import json
import random
from collections.abc import Callable
from typing import Any

from aiohttp import web

from companion.text.words import Words
from finca.errors import Illegal
from finca.lexer import number, one_of
from finca.mends import CUT, MAX_DEPTH, NONE

from ..model import demo, guide
from ..model.amendment import Amendment
from ..model.timeline import Timeline
from .asks import Message
from .table import Table

Kind = Callable[[Message, Words], dict[str, Any]]


class OwnGames:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._kinds: dict[str, Kind] = {
            "guide": self._guide,
            "demo": self._demo,
            "mend": self._mend,
        }

    def routes(self) -> list[web.RouteDef]:
        return [web.post("/own/{kind}", self._answer)]

    async def _answer(self, request: web.Request) -> web.Response:
        kind = self._kinds.get(request.match_info["kind"])
        if kind is None:
            raise web.HTTPNotFound
        try:
            fields = json.loads(await request.read())
        except (ValueError, RecursionError):
            fields = None
        words = self._table.words(request.query.get("language", ""))
        return web.json_response(await asyncio.to_thread(kind, Message(fields), words))

    def _mend(self, message: Message, words: Words) -> dict[str, Any]:
        snapshot, (game_id, count) = self._table.snapshot, message.position()
        # The table may play on meanwhile, as long as it leaves the earlier actions alone.
        since = {line.split()[0] for line in snapshot.lines[count:]}
        if not game_id or game_id != snapshot.game_id or since & {"undo", "mend"}:
            raise Illegal("stale")
        first = message.get("first", int)
        changes = {number(at, 0, MAX_DEPTH): line for at, line in message.texts("changes").items()}
        drop = one_of(message.get("drop", str), (NONE, CUT)) if "drop" in message else ""
        amendment = Amendment(Timeline(snapshot.header, snapshot.lines), words, first, changes)
        shown = amendment.follow(message.get("taps", list), drop)
        position = {"game": game_id, "count": len(snapshot.lines)}
        return shown | {"kept": position | {"first": first, "changes": amendment.changes}}

    def _demo(self, message: Message, words: Words) -> dict[str, Any]:
        seed = message.get("seed", int) if "seed" in message else random.randrange(demo.SEEDS)
        return demo.show(seed, message.get("turns", int), words)

    def _guide(self, message: Message, words: Words) -> dict[str, Any]:
        return guide.follow(message.get("lesson", int), words, message.get("taps", list))
