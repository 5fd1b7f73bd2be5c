import pytest

from host_tools.install import bundle
from tools.chip import pico


def pytest_collection_modifyitems(items):
    """Asked for without a UF2, the chip's tests fail: a skip could pass for a proof."""
    if not pico.uf2() and all("chip" in item.path.parts for item in items):
        raise pytest.UsageError(pico.NO_UF2)


@pytest.fixture(autouse=True)
def slow_line(monkeypatch):
    if not pico.uf2():
        pytest.skip(pico.NO_UF2)
    monkeypatch.setenv("FINCA_PATIENCE", "120")


@pytest.fixture(scope="session")
def firmware():
    return bundle.files()


@pytest.fixture
def chip(firmware):
    """Booted, with the firmware on its flash and no game."""
    booted = pico.Chip(firmware)
    booted.boot()
    return booted
