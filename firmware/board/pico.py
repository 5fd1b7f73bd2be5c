"""The Pico as the companion's hardware: see companion/hardware.py for what each call means."""

import gc
import io
import os
import random
import sys
import time

import machine

from . import watchdog
from .buttons import Buttons
from .ssd1306 import Ssd1306
from .usb import Usb
from .ws2812 import Ws2812

_COLLECT_EVERY_MS = 2500  # so that idle garbage and one press stay below the threshold of main.py
_REST_MS = 15


class Pico:
    root = "/"

    def __init__(self) -> None:
        self._usb = Usb()
        self.wires = [self._usb]
        self._restarts = watchdog.recall(watchdog.RESTARTS)
        self._collected = time.ticks_ms()
        self._pins: list[int] = []
        self._ring: Ws2812 | None = None
        # Bound straight to the drivers, since the main loop calls these in every pass.
        self.now = time.ticks_ms
        self.feed = watchdog.start().feed

    def configure(self, settings: dict[str, str]) -> None:
        # A pin that kept its old job would go on driving, or be mixed into the I2C port's input.
        for number in self._pins:
            machine.Pin(number, machine.Pin.IN)
        self._pins = [
            int(settings[key]) for key in settings if key[:4] == "pin_" and settings[key].isdigit()
        ]
        buttons = Buttons([int(settings["pin_" + name]) for name in ("prev", "next", "ok", "back")])
        self.held, self.edges, self._any_edge = buttons.held, buttons.edges, buttons.any_edge
        self._ring = Ws2812(int(settings["pin_ring"]), settings["timing"])
        self.light = self._ring.send
        self.panel = Ssd1306(int(settings["pin_sda"]), int(settings["pin_scl"]))

    def random(self, below: int) -> int:
        return random.randrange(below)

    def rest(self) -> None:
        any_edge, wait = self._any_edge, self._usb.wait
        for _ in range(_REST_MS):
            if any_edge() or wait(1):
                return

    def collect(self, urgent: bool) -> None:
        now = time.ticks_ms()
        if urgent or not 0 <= time.ticks_diff(now, self._collected) < _COLLECT_EVERY_MS:
            gc.collect()
            self._collected = now

    def facts(self) -> dict[str, str]:
        gc.collect()
        flash = os.statvfs("/")
        return {
            "python": "MicroPython %d.%d.%d" % sys.implementation.version[:3],
            "machine": getattr(sys.implementation, "_machine", ""),
            "heap": str(gc.mem_free()),
            "flash": str(flash[0] * flash[3]),
        }

    def recall(self) -> int:
        return self._restarts if machine.reset_cause() == machine.WDT_RESET else 0

    def remember(self, number: int) -> None:
        watchdog.remember(watchdog.RESTARTS, number)

    def describe(self, error: Exception) -> str:
        text = io.StringIO()
        sys.print_exception(error, text)
        return str(text.getvalue())

    def show_failure(self) -> None:
        """A few LEDs in steady dim white: the firmware has given up, and `finca doctor` can say why."""
        if self._ring:
            self._ring.send(b"\x10" * 12)
