"""The routes for whole games: download, upload, stepping through one, and the history."""

import asyncio

from aiohttp import web

from finca.game import Game

from ... import records
from ...history import sending
from ...history.entry import Entry
from ..model import scene
from ..model.timeline import Timeline
from .advice import Advice
from .handling import Handlers, attachment, number
from .history import History

_UPLOAD_WAIT_S = 60


class Games(Handlers):
    """In a query, `file` names a game of the history. Without it, the current game is meant."""

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/record", self._download),
            web.post("/record", self._upload),
            web.get("/review", self._review),
            *Advice(self._table, self._gate, self._game).routes(),
            *History(self._table, self._gate).routes(),
        ]

    async def _download(self, request: web.Request) -> web.Response:
        game = await self._game(request)
        name = "-".join(filter(None, ["finca", game.header.date])) + ".finca"
        return attachment(name, "text/plain", await self._record(request, game))

    async def _upload(self, request: web.Request) -> web.Response:
        self._admit(request)
        position = request.query.get("game", ""), number(request, "count")
        if "file" in request.query:
            game = await self._game(request)
            data = await self._record(request, game)
        else:
            data = await _body(request)
            game = await asyncio.to_thread(records.parse_record, data)
        await self._table.replace(position, game, data)
        return web.json_response({})

    async def _review(self, request: web.Request) -> web.Response:
        """`step` beyond the last means the last."""
        timeline = await asyncio.to_thread(Timeline.of, await self._game(request))
        step = min(number(request, "step"), len(timeline.states) - 1)
        return web.json_response({"scene": scene.scene(timeline, self._words(request), step)})

    async def _game(self, request: web.Request) -> Game:
        table = self._table
        if "file" in request.query:
            return await asyncio.to_thread(table.archive.load, await self._entry(request))
        if not table.snapshot.game_id:
            raise web.HTTPNotFound(text=self._words(request).say("no.no_file"))
        return await asyncio.to_thread(records.parse_record, table.snapshot.record().encode())

    async def _entry(self, request: web.Request) -> Entry:
        self._admit(request)
        for entry in (await asyncio.to_thread(self._table.archive.listing)).entries:
            if entry.file == request.query["file"]:
                return entry
        raise web.HTTPNotFound(text=self._words(request).say("no.no_file"))

    async def _record(self, request: web.Request, game: Game) -> bytes:
        """The current game is given as the device has it, unless it has no turns to be known by."""
        if "file" in request.query:
            return sending.download(game, await self._entry(request))
        entry = None if game.header.mill else self._table.entry
        return sending.download(game, entry) if entry else game.record().encode()


async def _body(request: web.Request) -> bytes:
    """At most one byte more than a record may have, which the parser then refuses by name."""
    try:
        async with asyncio.timeout(_UPLOAD_WAIT_S):
            return await request.content.readexactly(records.MAX_FILE + 1)
    except asyncio.IncompleteReadError as shorter:
        return shorter.partial
    except TimeoutError:
        raise web.HTTPRequestTimeout from None
