"""What the groups of routes share: who may use one, its language, and its query."""

from aiohttp import web

from companion.text.words import Words

from .access import Gate
from .table import Table


class Handlers:
    def __init__(self, table: Table, gate: Gate) -> None:
        self._table = table
        self._gate = gate

    def _admit(self, request: web.Request) -> None:
        if not self._gate.may_act(request):
            raise web.HTTPForbidden(text=self._words(request).say("page.watching"))

    def _words(self, request: web.Request) -> Words:
        return self._table.words(request.query.get("language", ""))


def number(request: web.Request, key: str) -> int:
    text = request.query.get(key, "0")
    if not (text.isascii() and text.isdigit() and len(text) < 9):
        raise web.HTTPBadRequest(text=f"{key} must be a number.")
    return int(text)


def attachment(name: str, kind: str, body: bytes) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=body, content_type=kind, charset="utf-8", headers=headers)
