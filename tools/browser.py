"""A real Chromium on the table page, for the browser tests, the pictures and the benchmark."""

import contextlib
import os
import shutil
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from playwright.sync_api import Browser, Page, sync_playwright

from finca.game import Game
from host_tools import records
from host_tools.device import transfer
from host_tools.device.client import connect
from host_tools.errors import Failure
from host_tools.page.web.server import PageServer
from host_tools.virtual.device import VirtualDevice

HOW = "install Chromium or Chrome (Debian: apt install chromium), or name it in FINCA_CHROMIUM"
LAPTOP, PHONE = (1440, 900), (390, 844)
GAMES = Path(__file__).parent.parent / "tests" / "games"
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find() -> str | None:
    named = os.environ.get("FINCA_CHROMIUM")
    return next(filter(None, map(shutil.which, [named] if named else [*_NAMES, _MAC])), None)


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    path = find()
    if not path:
        raise Failure(f"no Chromium: {HOW}")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=_FLAGS) as browser,
    ):
        yield browser


@contextlib.contextmanager
def simulator() -> Iterator[tuple[VirtualDevice, str]]:
    """A virtual device and its page's address, with a data folder that is thrown away."""
    with (
        TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, FINCA_HOME=folder),
        VirtualDevice(Path(folder, "flash")) as device,
        PageServer(lambda: connect(device.url), board=device) as server,
    ):
        yield device, server.gate.url


def open_page(browser: Browser, size: tuple[int, int] = LAPTOP, scale: int = 1) -> Page:
    page = browser.new_page(
        viewport={"width": size[0], "height": size[1]}, device_scale_factor=scale
    )
    page.set_default_timeout(60_000)
    return page


def sample(players: int, actions: int | None = None, **names: str) -> Game:
    """One of the recorded games, or its first so many actions."""
    whole = records.load(GAMES / f"{players}-players.finca")
    whole.header.names = names
    game = Game(whole.header)
    for index in range(whole.count)[:actions]:
        game.play(whole.lines[index])
    return game


def load(device: VirtualDevice, game: Game) -> None:
    with connect(device.url) as client:
        transfer.push(client, game)


def until(condition: Callable[[], object], seconds: float = 120) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.05)


def wait_for_count(page: Page, count: int) -> None:
    page.wait_for_selector(f'body[data-connection="live"][data-count="{count}"]')
