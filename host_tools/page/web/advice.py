"""The routes that ask the computer player: a hint, and the review of a finished game."""

import asyncio
from collections.abc import Awaitable, Callable

from aiohttp import web

from finca.game import Game

from ...advice.hint import hint
from ...advice.review import Review
from .access import Gate
from .handling import Handlers, number
from .table import Table

_LEVEL = "hard"
_REVIEWS_KEPT = 8
_WORK_S = 0.4


class Advice(Handlers):
    """`game_of` gives the game that a request names."""

    def __init__(
        self, table: Table, gate: Gate, game_of: Callable[[web.Request], Awaitable[Game]]
    ) -> None:
        super().__init__(table, gate)
        self._game_of = game_of
        self._reviews: dict[str, Review] = {}
        # One thought at a time, so that many pages cannot starve the game itself.
        self._thinking = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/hint", self._hint), web.get("/analysis", self._analysis)]

    async def _hint(self, request: web.Request) -> web.Response:
        self._admit(request)
        state = self._table.state_at((request.query.get("game", ""), number(request, "count")))
        async with self._thinking:
            found = await asyncio.to_thread(hint, state, _LEVEL, self._words(request))
        return web.json_response(found)

    async def _analysis(self, request: web.Request) -> web.Response:
        """Each request takes the review a little further, so no work goes on for a page that has left."""
        game = await self._game_of(request)
        record = game.record()
        async with self._thinking:
            review = self._reviews.pop(record, None) or await asyncio.to_thread(
                Review, game, _LEVEL
            )
            self._reviews[record] = review
            if len(self._reviews) > _REVIEWS_KEPT:
                del self._reviews[next(iter(self._reviews))]
            if not await asyncio.to_thread(review.work, _WORK_S):
                return web.json_response({"progress": review.progress})
            report = await asyncio.to_thread(review.report, self._words(request))
        return web.json_response({"review": report})
