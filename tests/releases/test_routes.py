"""The page's routes and messages, asked for as each release's page asked."""

import json
from pathlib import Path

import pytest

from host_tools.device.client import connect
from host_tools.page.web import access
from host_tools.page.web.server import PageServer
from tests.host.page_client import GUEST, ask, fetch
from tools import autoplay
from tools.browser import load, sample

FOLDER = Path(__file__).parent.parent / "fixtures" / "releases"
RELEASES = [json.loads(path.read_text()) for path in sorted(FOLDER.glob("*.json"))]
RECORD = sample(2, 12).record()
ROW = {"tiles": "3+4", "fincas": "1", "bonus": "", "unused": "2"}
# Each message's fields, and the keys of its reply.
MESSAGES = {
    "contact": ({"button": "next", "down": False}, set()),
    "press": ({"button": "next"}, {"view"}),
    "tap": ({"taps": ["more"]}, {"question"}),
    "play": ({"line": "undo"}, set()),
    "add_up": ({"row": ROW}, {"total"}),
    "totals": ({"rows": dict.fromkeys(sample(3).header.players, ROW)}, set()),
    "names": ({"names": {"red": "Ann"}}, set()),
    "settings": ({"changes": {"good": "fish"}}, set()),
    "deal": ({"modules": ["drought"]}, {"mill", "collector", "offer"}),
    "start": ({"record": RECORD}, set()),
}
# What each answer holds. The messages go through /live, and pairing has tests of its own.
ROUTES = {
    "get /": ("", "<html"),
    "get /static/{name}": ("static/main.js", "import"),
    "get /record": ("record", "finca 1\n"),
    "get /review": ("review?step=3", '"scene"'),
    "get /history": ("history?start=0", '"players"'),
    "get /history.csv": ("history.csv", "score"),
}


@pytest.fixture
def gate(device, monkeypatch):
    """The server of `finca sim`, with a guest's name on loopback."""
    monkeypatch.setenv("FINCA_PATIENCE", "30")
    load(device, sample(3, 12))
    server = PageServer(lambda: connect(device.url), board=device)
    server.gate = access.Gate(int(server.gate.url.split(":")[2][:-1]), [GUEST])
    with server:
        yield server.gate


def test_these_are_all_that_the_releases_had():
    for release in RELEASES:
        assert set(release["messages"]) <= MESSAGES.keys()
        assert set(release["routes"]) <= {*ROUTES, "get /live", "post /record", "post /pair"}


@pytest.mark.parametrize("message", MESSAGES)
def test_a_message_gets_its_reply(gate, device, message):
    if message == "totals":
        load(device, autoplay.as_tracker(sample(3)))
    fields, keys = MESSAGES[message]
    (reply,) = ask(gate, {"do": message} | fields)
    assert "error" not in reply and keys <= reply.keys()


def test_the_routes_answer(gate, device, finca):
    ask(gate)  # until the page's server has the game
    with connect(device.url) as client:
        game, count = client.request("status")[:2]
    for path, holds in ROUTES.values():
        answer = fetch(gate, path)
        assert answer.status == 200 and holds in answer.text, path
    assert fetch(gate, f"record?game={game}&count={count}", RECORD).status == 200
    assert finca("pull", "--port", device.url).stdout == RECORD
    assert fetch(gate, "pair", gate.code, guest=True).status == 200
