"""The installer as a user runs it, against an emulated chip."""

import subprocess
import sys
import threading

from tools.chip import pico
from tools.chip.bridge import served

FINCA = [sys.executable, "-m", "host_tools"]


class Watched(pico.Chip):
    """Says when the installer is in the middle of copying."""

    def __init__(self, files, **board):
        super().__init__(files, **board)
        self.copying = threading.Event()
        self._heard = b""

    def enumerate(self):
        """Run until USB is up and main.py has had a moment."""
        before = self.connections
        self.run_until(lambda: self.connections > before)
        self.run(200)

    def write(self, data):
        super().write(data)
        self._heard = self._heard[-64:] + data
        if b"write(*('finca/mill.mpy" in self._heard:
            self.copying.set()


def run(chip, *args):
    with served(chip) as url:
        done = subprocess.run([*FINCA, *args, "--port", url], capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout + done.stderr
