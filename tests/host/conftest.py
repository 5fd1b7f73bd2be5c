import pytest

from host_tools.device.client import connect
from host_tools.page.web import access
from host_tools.page.web.server import PageServer
from tests.host.page_client import GUEST
from tools.browser import load, sample


@pytest.fixture
def gate(device, monkeypatch):
    """A server on loopback alone, which takes requests under the name GUEST for guests'."""
    monkeypatch.setenv("FINCA_PATIENCE", "30")
    load(device, sample(3, 12))
    server = PageServer(lambda: connect(device.url))
    server.gate = access.Gate(int(server.gate.url.split(":")[2][:-1]), [GUEST])
    with server:
        yield server.gate
