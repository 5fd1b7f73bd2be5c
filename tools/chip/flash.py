"""The emulated chip's flash: its littlefs volume, and the time that the emulator leaves out."""

from collections.abc import Callable
from typing import Any

from host_tools.install.image import volume as unmounted

from .processor import CYCLE_NANOS

_ERASES = (0x20, 0xD8)
_PROGRAM = 0x02
_PAGE_PROGRAM_NANOS = 400_000  # typical for the Pico's W25Q16JV
_STEP_NANOS = 250_000


def advance_pio(mcu: Any, nanos: float) -> None:
    for pio in mcu.pio:
        if not pio.stopped:
            pio.advance(round(nanos / CYCLE_NANOS))


def files_on(image: bytes, blocks: int) -> dict[str, bytes]:
    volume = unmounted(bytearray(image), blocks)
    volume.mount()
    assert volume.fs_stat().block_count == blocks
    found = {}
    for folder, _, names in volume.walk("/"):
        for name in names:
            with volume.open(f"{folder}/{name}", "rb") as file:
                found[f"{folder}/{name}".lstrip("/")] = file.read()
    return found


class Flash:
    """`erase_ms` is how long each erase stalls the processor. PIO runs on meanwhile."""

    def __init__(self, mcu: Any, layout: Any) -> None:
        self.erases = 0
        self.erase_ms = 0.0
        self.on_erase: Callable[[], None] = lambda: None
        self._mcu = mcu
        self._blocks = layout.fs_blockcount
        self._span = slice(
            layout.fs_start, layout.fs_start + layout.fs_blocksize * layout.fs_blockcount
        )
        ssi = mcu.ssi
        carry_out = ssi._apply_command

        def timed() -> None:
            opcode = ssi._tx_buffer[0] if ssi._tx_buffer else 0
            carry_out()
            if opcode in _ERASES:
                self.erases += 1
                self.on_erase()
                self._stall(self.erase_ms * 1e6)
            elif opcode == _PROGRAM:
                self._stall(_PAGE_PROGRAM_NANOS)

        ssi._apply_command = timed

    def format(self, files: dict[str, bytes]) -> None:
        volume = unmounted(bytearray(b"\xff" * (self._span.stop - self._span.start)), self._blocks)
        volume.format()
        volume.mount()
        for name, data in files.items():
            if "/" in name:
                volume.makedirs(name.rpartition("/")[0], exist_ok=True)
            with volume.open(name, "wb") as file:
                file.write(data)
        self._mcu.flash[self._span] = volume.context.buffer

    def files(self) -> dict[str, bytes]:
        return files_on(self._mcu.flash[self._span], self._blocks)

    def _stall(self, nanos: float) -> None:
        while nanos > 0:
            step = min(nanos, _STEP_NANOS)
            self._mcu.clock.tick(step)
            advance_pio(self._mcu, step)
            nanos -= step
