"""The routes that show and change the history. None of them is for a guest who has not paired."""

import asyncio
import json
from typing import Any

from aiohttp import web

from companion.text.words import Words
from finca.lexer import one_of

from ...history import bgstats, mending, spreadsheet, statistics
from ...history.entry import Entry, Seat
from ...history.index import Listing
from ...history.trash import Change
from ...language import isolated
from ...wording import safe
from .asks import Message
from .handling import Handlers, attachment, number

PAGE_OF_GAMES = 50
_SEPARATORS = {"comma": ",", "semicolon": ";"}


class History(Handlers):
    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/history", self._games),
            web.post("/history", self._change),
            web.get("/history/player", self._player),
            web.get("/history/names", self._names),
            web.get("/history/trash", self._trash),
            web.get("/history.csv", self._csv),
        ]

    async def _games(self, request: web.Request) -> web.Response:
        listing = await self._listing(request)
        words, start, entries = self._words(request), number(request, "start"), listing.entries
        games = [
            _game(entry, words) | {"copies": [*map(safe, listing.copies.get(entry.file, []))]}
            for entry in entries[::-1][start : start + PAGE_OF_GAMES]
        ]
        return web.json_response(
            {
                "games": games,
                "total": len(entries),
                "players": _rows(statistics.standings(entries), words),
                "with_computer": _rows(statistics.standings(entries, computer=True), words),
                "problems": [*map(safe, listing.problems)],
            }
        )

    async def _player(self, request: web.Request) -> web.Response:
        entries, words = (await self._listing(request)).entries, self._words(request)
        person = request.query.get("person", "")
        return web.json_response(
            {
                "players": _rows(statistics.head_to_head(entries, person), words),
                "with_computer": _rows(statistics.head_to_head(entries, person, True), words),
                "games": sum(any(seat.person == person for seat in e.seats) for e in entries),
            }
        )

    async def _names(self, request: web.Request) -> web.Response:
        entries = (await self._listing(request)).entries
        return web.json_response({"names": statistics.known_names(entries)})

    async def _trash(self, request: web.Request) -> web.Response:
        self._admit(request)
        words, start = self._words(request), number(request, "start")

        def read() -> dict[str, Any]:
            changes = self._table.archive.trash.changes()
            shown = [_change(each, words) for each in changes[start : start + PAGE_OF_GAMES]]
            return {"changes": shown, "total": len(changes)}

        return web.json_response(await asyncio.to_thread(read))

    async def _csv(self, request: web.Request) -> web.Response:
        entries = (await self._listing(request)).entries
        separator = one_of(request.query.get("separator", "comma"), tuple(_SEPARATORS))
        text = spreadsheet.as_csv(entries, _SEPARATORS[separator])
        return attachment("finca-history.csv", "text/csv", text.encode("utf-8-sig"))

    async def _change(self, request: web.Request) -> web.Response:
        """The reply's `change` is what `restore` takes to reverse this one, if anything was changed."""
        self._admit(request)
        try:
            message = Message(json.loads(await request.read()))
        except (ValueError, RecursionError):
            raise web.HTTPBadRequest(text="The body must be JSON.") from None
        change = await asyncio.to_thread(self._apply, message)
        return web.json_response({"change": change.name if change.files() else None})

    def _apply(self, message: Message) -> Change:
        archive = self._table.archive
        deed = one_of(message.get("do", str), ("edit", "rename", "delete", "restore"))
        if deed == "edit":
            edit = mending.Edit(
                message.texts("names"), message.get("date", str) or None, message.texts("totals")
            )
            return mending.edit(archive, message.get("evening", str), edit)
        if deed == "rename":
            return mending.rename(archive, message.get("person", str), message.get("name", str))
        if deed == "delete":
            return mending.delete(archive, message.get("evening", str))
        return mending.restore(archive, message.get("change", str))

    async def _listing(self, request: web.Request) -> Listing:
        self._admit(request)
        return await asyncio.to_thread(self._table.archive.listing)


def _game(entry: Entry, words: Words) -> dict[str, Any]:
    fields = vars(entry) | {"seats": [_seat(seat, words) for seat in entry.seats]}
    del fields["trace"]
    return fields | {"bgstats": bgstats.link(entry, words) if entry.finished else None}


def _seat(seat: Seat, words: Words) -> dict[str, Any]:
    return vars(seat) | {"label": isolated(seat.label(words)), "person": seat.person}


def _rows(
    rows: list[statistics.Standing] | list[statistics.Meeting], words: Words
) -> list[dict[str, Any]]:
    return [
        vars(row) | {"seat": seat, "label": seat["label"], "plays": row.plays}
        for row in rows
        for seat in [_seat(row.seat, words)]
    ]


def _change(change: Change, words: Words) -> dict[str, Any]:
    """Of a change to many games, the first stands for all."""
    return {
        "change": change.name,
        "when": f"{change.when.astimezone():%Y-%m-%d %H:%M}",
        "why": change.why,
        "count": len(change.files()),
        "games": [_game(entry, words) for entry in change.entries(1)],
    }
