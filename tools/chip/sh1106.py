"""A model of the SH1106 on the emulated I2C bus, from the command table of its data sheet."""

from typing import Any

from .screen import Screen

_RAM_COLUMNS = 132
_FIRST_SEGMENT = 2  # a 128x64 module wires SEG2 to SEG129
_DC_DC = 0xAD
# Contrast, multiplex, converter, offset, clock, precharge, COM pads and VCOM take a second byte.
_DOUBLE = (0x81, 0xA8, _DC_DC, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB)
# Pump voltage, start line, all pixels on, reverse, read-modify-write and no operation.
_SINGLE = (*range(0x30, 0x34), *range(0x40, 0x80), 0xA4, 0xA5, 0xA6, 0xA7, 0xE0, 0xE3, 0xEE)


class Sh1106(Screen):
    """`faults` lists what the data sheet does not allow. `pixels` is what the panel shows."""

    def __init__(self, mcu: Any, plugged: bool = True) -> None:
        self.faults: list[str] = []
        super().__init__(mcu, plugged)

    def plug(self, plugged: bool) -> None:
        super().plug(plugged)
        # Its memory holds noise after power-on, and its converter starts switched on.
        self._ram = [bytearray(b"\xa5" * _RAM_COLUMNS) for _ in range(8)]
        self._registers = {_DC_DC: 0x8B}
        self._remapped = self._reversed = False

    @property
    def lit(self) -> bool:
        return self._on and self._registers[_DC_DC] == 0x8B

    def _draw(self, data: bytes) -> None:
        # There is page addressing only, and the column stops at the end of the page.
        for byte in data[: _RAM_COLUMNS - self._column]:
            self._ram[self._page][self._column] = byte
            self._column += 1
        self._scan()

    def _scan(self) -> None:
        """Modules are built so that the picture stands upright with both directions turned round."""
        pages = [page if self._remapped else page[::-1] for page in self._ram]
        shown = [bytes(page[_FIRST_SEGMENT : _FIRST_SEGMENT + 128]) for page in pages]
        if not self._reversed:
            shown = [bytes(int(f"{byte:08b}"[::-1], 2) for byte in page) for page in shown[::-1]]
        if b"".join(shown) != self.pixels:
            self.pixels, self.changed_at = bytearray(b"".join(shown)), self._mcu.clock.nanos

    def _obey(self, data: bytes) -> None:
        commands = iter(data)
        for command in commands:
            if command in _DOUBLE:
                self._registers[command] = next(commands)
                if command == _DC_DC and self._on:
                    self.faults.append("the converter was switched with the display on")
            elif command in (0xAE, 0xAF):
                self._on = command == 0xAF
            elif command in (0xA0, 0xA1):
                self._remapped = command == 0xA1
            elif command & 0xF0 == 0xC0:
                self._reversed = bool(command & 8)
            elif 0xB0 <= command <= 0xB7:
                self._page = command & 7
            elif command < 0x10:
                self._column = self._column & 0xF0 | command
            elif command < 0x20:
                self._column = self._column & 0x0F | (command & 15) << 4
            elif command not in _SINGLE:
                self.faults.append(f"no such command: {command:02X}")
        self._scan()
