"""One open page: pushes what has changed down its socket, and answers what it asks."""

import asyncio
import contextlib
import json
from typing import Any

from aiohttp import WSMsgType, web

from finca.errors import Refusal

from ...errors import Failure
from ..model import texts
from .asks import Asks, Message
from .table import Table

BEAT_S = 2


class Visit:
    def __init__(
        self, table: Table, socket: web.WebSocketResponse, language: str, hello: dict[str, Any]
    ) -> None:
        self._table = table
        self._socket = socket
        self._language = language
        self._hello = hello
        self._asks = Asks(table)

    async def run(self) -> None:
        changed = asyncio.Event()
        self._table.join(changed)
        pushing = asyncio.create_task(self._push(changed))
        try:
            async for message in self._socket:
                if message.type is WSMsgType.TEXT:
                    await self._socket.send_json({"reply": await self._answer(message.data)})
        except ConnectionError:
            pass
        finally:
            pushing.cancel()
            self._table.leave(changed)
            self._asks.close()

    async def _push(self, changed: asyncio.Event) -> None:
        """A slow page skips to the latest state. With no news, an empty message shows that we live."""
        sent: dict[str, Any] = {}
        with contextlib.suppress(ConnectionError):
            while True:
                changed.clear()
                parts = {"hello": self._hello} | self._table.parts(self._language)
                news = {name: part for name, part in parts.items() if sent.get(name) != part}
                sent = parts
                await self._socket.send_json(news)
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(BEAT_S):
                        await changed.wait()

    async def _answer(self, text: str) -> dict[str, Any]:
        words = self._table.words(self._language)
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError):
            fields = None
        message = Message(fields)
        try:
            if not self._hello["may_act"]:
                raise Failure(words.say("page.watching"))
            return await self._asks.answer(message, words)
        except (Failure, Refusal) as error:
            state = self._table.snapshot.state
            return {"error": texts.why(error, words, state.header if state else None)}
