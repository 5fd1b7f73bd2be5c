"""The route for a game that one page shows by itself, apart from the device and the history.

The server keeps nothing of such a game. An answer holds a `scene`, perhaps a `question`, and in
`kept` the fields that the page sends again with its next request. In the middle of a turn it holds
the next `question` alone.
"""

import asyncio
import json
from collections.abc import Callable
from typing import Any

from aiohttp import web

from companion.text.words import Words

from ..model import guide
from .asks import Message
from .table import Table

Kind = Callable[[Message, Words], dict[str, Any]]


class OwnGames:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._kinds: dict[str, Kind] = {"guide": self._guide}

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

    def _guide(self, message: Message, words: Words) -> dict[str, Any]:
        return guide.follow(message.get("lesson", int), words, message.get("taps", list))
