import contextlib

import pytest
from playwright.sync_api import expect

from host_tools.device.client import connect
from host_tools.device.replica import Mirror
from host_tools.page.web.server import PageServer
from tools import browser


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """On a loaded machine a slow answer must not pass for a lost device."""
    monkeypatch.setenv("FINCA_PATIENCE", "30")
    expect.set_options(timeout=60_000)


# Not for the session: Playwright runs an event loop, beside which other tests could not run theirs.
@pytest.fixture(scope="module")
def chromium():
    if not browser.find():
        pytest.skip(f"no Chromium: {browser.HOW}")
    with browser.chromium() as running:
        yield running


@pytest.fixture
def visit(chromium):
    """Opens a page. A script error, a breach of the page's policy or a foreign address fails the test."""
    pages, faults = [], []

    def open_page(url, size=browser.LAPTOP):
        page = browser.open_page(chromium, size)
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: sent.url.startswith(url) or faults.append(sent.url))
        page.goto(url)
        page.wait_for_selector('body[data-connection="live"]')
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture
def serve(device):
    """Serves the page as `finca mirror` does, or with `board=device` as `finca sim` does."""
    with contextlib.ExitStack() as stack:
        yield (
            lambda **options: (
                stack.enter_context(PageServer(lambda: connect(device.url), **options)).gate
            )
        )


@pytest.fixture
def table(device, serve, visit):
    """A page on the virtual device, with this game on it."""

    def lay(game, size=browser.LAPTOP):
        browser.load(device, game)
        page = visit(serve(board=device).url, size)
        browser.wait_for_count(page, game.count)
        return page

    return lay


@pytest.fixture
def on_device(device):
    """The game as the device has it."""

    def pull():
        mirror = Mirror()
        with connect(device.url) as client:
            mirror.sync(client)
        return mirror.game

    return pull
