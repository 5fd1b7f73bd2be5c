"""Each release's own `finca`, taken from git, beside today's."""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from host_tools import records
from host_tools.device.client import connect
from host_tools.device.replica import Mirror
from host_tools.virtual.device import VirtualDevice

ROOT = Path(__file__).parent.parent.parent
RELEASES = sorted(path.stem for path in (ROOT / "tests" / "fixtures" / "releases").glob("*.json"))
PLAY_ON_ITS_OWN_DEVICE = """
import pathlib, sys
from host_tools import records, transfer
from host_tools.client import connect
from host_tools.virtual.device import VirtualDevice
with VirtualDevice(pathlib.Path(sys.argv[1])) as device, connect(device.url) as client:
    client.request("configure", "language", "ru", "leds", "36", "region_3", "Дом")
    for players in (2, 4):
        transfer.push(client, records.load(f"tests/games/{players}-players.finca"))
    client.request("do", *client.request("status")[:2], "undo")
"""


@pytest.fixture(scope="module", params=RELEASES)
def checkout(request, tmp_path_factory):
    wanted = ["firmware", "host_tools", "tests/games", "tests/rules"]
    done = subprocess.run(["git", "archive", request.param, *wanted], cwd=ROOT, capture_output=True)
    if done.returncode:
        pytest.skip(f"this checkout lacks commit {request.param}")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return folder


@pytest.fixture
def python(checkout):
    def start(*args):
        paths = {"PYTHONPATH": os.pathsep.join([str(checkout), str(checkout / "firmware")])}
        return subprocess.Popen(
            [sys.executable, *map(str, args)],
            cwd=checkout,
            env=os.environ | paths | {"FINCA_PATIENCE": "60"},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    return start


def output(process):
    text = process.communicate(timeout=300)[0]
    assert process.returncode == 0, text
    return text


def test_it_is_the_releases_code_that_runs(python, checkout):
    where = output(python("-c", "import finca, host_tools; print(finca, host_tools)"))
    assert where.count(str(checkout)) == 2


def test_it_drives_todays_device(python, device, checkout):
    def old(*args):
        return output(python("-m", "host_tools", *args, "--port", device.url))

    game = records.load(checkout / "tests" / "games" / "3-players.finca")
    assert f"Pushed {game.count} actions" in old("push", "tests/games/3-players.finca")
    assert old("pull") == game.record()
    assert "> Undo" in old("press", "back")
    old("press", "ok")
    assert old("pull") == game.record() + "undo\n" == old("pull", "--game", "1")
    with python("-m", "host_tools", "monitor", "--json", "--port", device.url) as monitor:
        state = json.loads(monitor.stdout.readline())
        monitor.kill()
    assert (state["action"], state["phase"]) == ("undo", "playing")
    assert "brightness = 2" in old("config", "brightness=2", "language=ru")
    assert "brightness = 4" in old("config", "--reset")
    assert "FAIL" not in old("doctor")
    shipped = len(list(checkout.rglob("*.finca")))
    assert f"{shipped} of {shipped} files hold" in old("check")


def test_what_its_device_stored_opens_unchanged(python, checkout, tmp_path):
    def stored():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    output(python("-c", PLAY_ON_ITS_OWN_DEVICE, tmp_path))
    before, mirror = stored(), Mirror()
    with VirtualDevice(tmp_path) as device, connect(device.url) as client:
        mirror.sync(client)
    played = records.load(checkout / "tests" / "games" / "4-players.finca")
    assert mirror.game.record() == played.record() + "undo\n" and not mirror.warnings
    assert {"language": "ru", "leds": "36", "region_3": "Дом"}.items() <= mirror.settings.items()
    assert stored() == before
