"""Requests to the page's server, as its own page or a guest's makes them."""

import asyncio
import contextlib
from types import SimpleNamespace

import aiohttp

from host_tools.device.client import connect

GUEST = "guest.localhost"


def headers(gate, guest=False, **others):
    own = (gate.lan_urls[0] if guest else gate.url).rstrip("/")
    return {"Host": own.removeprefix("http://"), "Origin": own} | others


def fetch(gate, path, data=None, **options):
    async def run():
        method = "GET" if data is None else "POST"
        sent = headers(gate, **options)
        async with aiohttp.request(method, gate.url + path, data=data, headers=sent) as response:
            return SimpleNamespace(
                status=response.status, text=await response.text(), headers=response.headers
            )

    return asyncio.run(run())


@contextlib.asynccontextmanager
async def opened(gate, **options):
    """A page's socket, and the parts pushed by the time that the game is live."""
    async with (
        asyncio.timeout(120),
        aiohttp.ClientSession() as session,
        session.ws_connect(gate.url + "live", headers=headers(gate, **options)) as live,
    ):
        parts = await live.receive_json()
        while parts["table"]["connection"] != "live" or not parts["panel"]["view"]:
            parts |= await live.receive_json()
        yield live, parts


def ask(gate, *messages, **options):
    """The replies. A message that is a dict is sent with the position at which the page opened."""

    async def run():
        replies = []
        async with opened(gate, **options) as (live, parts):
            where = {key: parts["table"][key] for key in ("game", "count")}
            where["view"] = parts["panel"]["view"]
            for each in messages:
                await (
                    live.send_json(where | each) if isinstance(each, dict) else live.send_str(each)
                )
                while "reply" not in (heard := await live.receive_json()):
                    pass
                replies.append(heard["reply"])
        return replies

    return asyncio.run(run())


def count_on(device):
    with connect(device.url) as client:
        return int(client.request("status")[1])
