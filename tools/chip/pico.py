"""The emulated Pico. It runs only inside `run` and its kin, so every time is the chip's own."""

import dataclasses
import os
from collections.abc import Callable
from pathlib import Path

from rp2040py.boards import BOARDS, resolve_firmware
from rp2040py.device.base_device import ResetCause
from rp2040py.device.mp_device import MicroPythonDevice
from rp2040py.external.key_mock import KeyMock
from rp2040py.external.ws2812 import Ws2812
from rp2040py.memory_map import FLASH_START_ADDRESS

from companion.input.keys import BUTTONS
from companion.storage import settings
from host_tools.device.client import Client

from .flash import Flash, advance_pio
from .processor import Processor
from .screen import Screen

NO_UF2 = "set FINCA_UF2 to a stock RPI_PICO UF2 of MicroPython 1.25 or later, from micropython.org"
_SLICE_MS = 0.25
_STACK_BOTTOM, _STACK_TOP = 0x20040010, 0x20042000
Pixels = list[tuple[int, ...]]


def uf2(wireless: bool = False) -> Path | None:
    path = Path(os.environ.get("FINCA_UF2_W" if wireless else "FINCA_UF2", ""))
    return path if path.is_file() else None


class Chip:
    """Also a client's stream. `frames` holds each frame of the ring's waveform with its time in ms."""

    name = "the emulated chip"

    def __init__(
        self, files: dict[str, bytes], screen: bool = True, wireless: bool = False
    ) -> None:
        # A Pico W is emulated without its radio, which the firmware never starts.
        kind = dataclasses.replace(
            BOARDS["pico_w" if wireless else "pico"], extras=BOARDS["pico"].extras
        )
        board = resolve_firmware(kind, "micropython", str(uf2(wireless)))
        self._device = MicroPythonDevice(board=board)
        self.mcu = mcu = self._device.mcu
        self.flash = Flash(mcu, board.layout)
        self.flash.format(files)
        self.screen = Screen(mcu, screen)
        pins = settings.defaults()
        self._keys = {
            name: KeyMock(int(pins["pin_" + name]), active_high=False) for name in BUTTONS
        }
        for key in self._keys.values():
            key.attach(mcu)
        self.frames: list[tuple[float, Pixels]] = []
        Ws2812(int(pins["pin_ring"]), on_pixels=lambda p: self.frames.append((self.ms, p))).attach(
            mcu
        )
        self.output = bytearray()
        self.connections = 0
        self._input = bytearray()
        self._device.cdc.on_serial_data = self.output.extend
        self._device.cdc.on_device_connected = self._connected
        self._read_size = 0
        self._control_read = mcu.usb_ctrl.on_endpoint_read
        mcu.usb_ctrl.on_endpoint_read = self._endpoint_read
        forget_host = mcu.usb_ctrl.on_reset

        def on_reset() -> None:
            self._read_size = 0
            forget_host()

        mcu.usb_ctrl.on_reset = on_reset
        self._processor = Processor(mcu)
        mcu.core.pc = FLASH_START_ADDRESS

    @property
    def ms(self) -> float:
        return float(self.mcu.clock.nanos / 1e6)

    def stack_used(self) -> int:
        """The C stack's high-water mark in bytes. Memory starts as zeros, and the stack grows down."""
        words = range(_STACK_BOTTOM, _STACK_TOP, 4)
        return _STACK_TOP - next(address for address in words if self.mcu.read_uint32(address))

    def run(self, ms: float) -> None:
        end = self.ms + ms
        while (left := end - self.ms) > 1e-4:
            nanos = min(left, _SLICE_MS) * 1e6
            self._deliver()
            self._processor.run(nanos)
            # The firmware's PIO runs at 4 kHz, so once a slice is enough.
            advance_pio(self.mcu, nanos)

    def run_until(
        self, done: Callable[[], object], limit_ms: float = 5000, step_ms: float = 2
    ) -> None:
        end = self.ms + limit_ms
        while not done():
            if self.ms > end:
                raise TimeoutError(
                    f"not within {limit_ms} ms; the line said {bytes(self.output[-800:])!r}"
                )
            self.run(step_ms)

    def boot(self, limit_ms: float = 60_000) -> None:
        """Run until the firmware first lights the ring."""
        self.frames.clear()
        self.run_until(lambda: self.frames, limit_ms, 5)

    def power_cycle(self) -> None:
        self._device.hard_reset(cause=ResetCause.POWER_ON)
        self._input.clear()

    def contact(self, button: str, closed: bool) -> None:
        (self._keys[button].press if closed else self._keys[button].release)()

    def later(self, ms: float, button: str, closed: bool) -> None:
        """Change a contact at a moment to come, even one in the middle of a flash stall."""
        self.mcu.clock.create_alarm(lambda: self.contact(button, closed)).schedule(ms * 1e6)

    def press(self, buttons: str, down_ms: float = 15, up_ms: float = 25) -> None:
        for button in buttons.split():
            self.contact(button, True)
            self.later(down_ms, button, False)
            self.run(down_ms + up_ms)

    def client(self) -> Client:
        return Client(self, lambda: self.ms / 1000)

    def read(self) -> bytes:
        self.run(2)
        data = bytes(self.output)
        self.output.clear()
        return data

    def write(self, data: bytes) -> None:
        self._input += data

    def close(self) -> None:
        """The cable stays in."""

    def _endpoint_read(self, endpoint: int, size: int) -> None:
        """A real host sends nothing until it has something. The emulator's floods empty packets."""
        if endpoint:
            self._read_size = size
        else:
            self._control_read(endpoint, size)

    def _deliver(self) -> None:
        cdc = self._device.cdc
        if self._read_size and self._input and cdc.dtr:
            size, self._read_size = self._read_size, 0
            packet, self._input = self._input[:size], self._input[size:]
            self.mcu.usb_ctrl.endpoint_read_done(cdc._out_endpoint, packet)

    def _connected(self) -> None:
        self.connections += 1
