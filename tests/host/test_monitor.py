"""`finca monitor` in a process of its own."""

import contextlib
import json
import os
import select
import signal
import subprocess
import sys

import pytest

from host_tools import records
from host_tools.device import transfer
from host_tools.device.client import connect
from host_tools.virtual.device import VirtualDevice
from tools.browser import sample

START = """\
finca 1
players red blue
name red \x1b[31mAnn
mill fig grape collector lemon grape orange lemon wild fig olive almond almond
collector 7
place 4
"""


class Monitor:
    def __init__(self, url, *options, terminal=False):
        self.output, into = os.openpty() if terminal else os.pipe()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "host_tools", "monitor", "--port", url, *options],
            stdout=into,
            stderr=subprocess.PIPE,
            env=os.environ | {"TERM": "xterm", "LINES": "24", "COLUMNS": "80"},
            # A test run that was started in the background would pass on "ignore Ctrl-C".
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )
        os.close(into)
        self._unread = b""

    def until(self, text):
        """All that it prints up to and with this text."""
        while text.encode() not in self._unread:
            assert select.select([self.output], [], [], 120)[0], self._unread
            data = os.read(self.output, 4096)
            assert data, self._unread
            self._unread += data
        before, _, self._unread = self._unread.partition(text.encode())
        return before.decode() + text

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.finish()

    def finish(self):
        errors = self.process.communicate(timeout=120)[1].decode()
        assert "Traceback" not in errors
        return self.process.returncode


@pytest.fixture
def monitor(monkeypatch):
    monkeypatch.setenv("FINCA_PATIENCE", "120")
    started = []
    yield lambda *args, **options: started.append(Monitor(*args, **options)) or started[-1]
    for each in started:
        each.process.kill()
        each.process.wait()
        with contextlib.suppress(OSError):
            os.close(each.output)


def push(device, more=""):
    with connect(device.url) as client:
        transfer.push(client, records.parse_record((START + more).encode()))


def play(device, line):
    with connect(device.url) as client:
        client.request("do", *client.request("status")[:2], line)


def test_piped_it_prints_plain_lines_and_each_action_once(monitor, device):
    running = monitor(device.url)
    printed = running.until("no game yet")
    push(device)
    printed += running.until("blue to place")
    with connect(device.url) as client:
        client.request("name", client.request("status")[0], "blue", "Bo")
    printed += running.until("Bo (blue) to place")
    play(device, "place 5")
    printed += running.until("2  place 5  # Bo: places on 5 (+1 grape)")
    play(device, "undo")
    printed += running.until("3  undo  # Undone: Bo")
    assert printed.count("1  place 4") == 1
    assert "\\x1b[31mAnn" in printed and "\x1b" not in printed
    assert running.interrupt() == 0


def test_json_is_one_state_a_line_and_nothing_else(monitor, device):
    push(device)
    running = monitor(device.url, "--json")
    states = [json.loads(running.until("\n"))]
    play(device, "place 5")
    states.append(json.loads(running.until("\n")))
    assert [(state["seq"], state["action"], state["turn"]) for state in states] == [
        (1, "place 4", "blue"),
        (2, "place 5", "red"),
    ]
    assert states[1]["players"]["blue"]["farmers"] == [5]
    assert running.interrupt() == 0


def test_on_a_terminal_it_redraws_and_a_name_stays_text(monitor, device):
    push(device)
    running = monitor(device.url, terminal=True)
    assert "No game yet" not in running.until("Live")
    play(device, "place 5")
    picture = running.until("2  place 5").split("\x1b[H\x1b[2J")[-1]
    assert picture.startswith("\\x1b[31mAnn (red) to place") and "\x1b" not in picture
    assert running.interrupt() == 0


def test_five_players_fit_a_terminal_of_24_lines(monitor, device):
    with connect(device.url) as client:
        transfer.push(client, sample(5, 40))
    picture = monitor(device.url, terminal=True).until("Live").split("\x1b[H\x1b[2J")[-1]
    assert len(picture.splitlines()) < 24 and " 40  " in picture


def test_it_reconnects_and_catches_up(monitor, tmp_path):
    with VirtualDevice(tmp_path) as device:
        push(device)
        running = monitor(device.url)
        running.until("blue to place")
    running.until("Lost, reconnecting")
    with VirtualDevice(tmp_path) as elsewhere:
        play(elsewhere, "place 5")
        play(elsewhere, "place 6")
    with VirtualDevice(tmp_path, int(device.url.rsplit(":", 1)[1])):
        printed = running.until("3  place 6")
    assert "2  place 5" in printed and "1  place 4" not in printed
    assert running.interrupt() == 0


def test_it_ends_quietly_when_its_reader_does(monitor, device):
    push(device)
    running = monitor(device.url, "--json")
    running.until("\n")
    os.close(running.output)
    running.output = -1
    play(device, "place 5")
    assert running.finish() == 0
