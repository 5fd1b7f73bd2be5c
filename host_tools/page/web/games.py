"""The routes for whole games: download, upload, stepping through one, and the history."""

import asyncio
import dataclasses
from typing import Any

from aiohttp import web

from companion.text.words import Words
from finca.game import Game

from ... import records
from ...history import bgstats, spreadsheet, statistics
from ...history.entry import Entry
from ..model import scene
from ..model.timeline import Timeline
from .access import Gate
from .table import Table

PAGE_OF_GAMES = 50
_UPLOAD_WAIT_S = 60


class Games:
    """In a query, `file` names a game of the history. Without it, the current game is meant."""

    def __init__(self, table: Table, gate: Gate) -> None:
        self._table = table
        self._gate = gate

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/record", self._download),
            web.post("/record", self._upload),
            web.get("/review", self._review),
            web.get("/history", self._history),
            web.get("/history.csv", self._csv),
        ]

    async def _download(self, request: web.Request) -> web.Response:
        game = await self._game(request)
        name = "-".join(filter(None, ["finca", game.header.date])) + ".finca"
        return _attachment(name, "text/plain", game.record().encode())

    async def _upload(self, request: web.Request) -> web.Response:
        self._admit(request)
        position = request.query.get("game", ""), _number(request, "count")
        if "file" in request.query:
            game = await self._game(request)
        else:
            game = await asyncio.to_thread(records.parse_record, await _body(request))
        await self._table.replace(position, game)
        return web.json_response({})

    async def _review(self, request: web.Request) -> web.Response:
        """`step` beyond the last means the last."""
        timeline = await asyncio.to_thread(Timeline.of, await self._game(request))
        step = min(_number(request, "step"), len(timeline.states) - 1)
        return web.json_response({"scene": scene.scene(timeline, self._words(request), step)})

    async def _history(self, request: web.Request) -> web.Response:
        self._admit(request)
        words, start = self._words(request), _number(request, "start")
        listing = await asyncio.to_thread(self._table.archive.listing)
        latest = listing.entries[::-1][start : start + PAGE_OF_GAMES]
        players = [
            dataclasses.asdict(standing) | {"label": standing.seat.label(words)}
            for standing in statistics.standings(listing.entries)
        ]
        return web.json_response(
            {
                "games": [_listed(entry, words) for entry in latest],
                "total": len(listing.entries),
                "players": players,
                "problems": listing.problems,
            }
        )

    async def _csv(self, request: web.Request) -> web.Response:
        self._admit(request)
        listing = await asyncio.to_thread(self._table.archive.listing)
        text = spreadsheet.as_csv(listing.entries)
        return _attachment("finca-history.csv", "text/csv", text.encode("utf-8-sig"))

    async def _game(self, request: web.Request) -> Game:
        table, file = self._table, request.query.get("file")
        if file is not None:
            self._admit(request)
            listing = await asyncio.to_thread(table.archive.listing)
            if any(entry.file == file for entry in listing.entries):
                return await asyncio.to_thread(records.load, table.archive.folder / file)
        elif table.snapshot.game_id:
            return await asyncio.to_thread(records.parse_record, table.snapshot.record().encode())
        raise web.HTTPNotFound(text=self._words(request).say("no.no_file"))

    def _admit(self, request: web.Request) -> None:
        if not self._gate.may_act(request):
            raise web.HTTPForbidden(text=self._words(request).say("page.watching"))

    def _words(self, request: web.Request) -> Words:
        return self._table.words(request.query.get("language", ""))


def _listed(entry: Entry, words: Words) -> dict[str, Any]:
    seats = [dataclasses.asdict(seat) | {"label": seat.label(words)} for seat in entry.seats]
    link = bgstats.link(entry, words) if entry.finished else None
    return dataclasses.asdict(entry) | {"seats": seats, "bgstats": link}


def _number(request: web.Request, key: str) -> int:
    text = request.query.get(key, "0")
    if not (text.isascii() and text.isdigit() and len(text) < 9):
        raise web.HTTPBadRequest(text=f"{key} must be a number.")
    return int(text)


async def _body(request: web.Request) -> bytes:
    """At most one byte more than a record may have, which the parser then refuses by name."""
    try:
        async with asyncio.timeout(_UPLOAD_WAIT_S):
            return await request.content.readexactly(records.MAX_FILE + 1)
    except asyncio.IncompleteReadError as shorter:
        return shorter.partial
    except TimeoutError:
        raise web.HTTPRequestTimeout from None


def _attachment(name: str, kind: str, body: bytes) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=body, content_type=kind, charset="utf-8", headers=headers)
