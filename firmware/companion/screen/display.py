"""Keeps the screen up to date, a page in each pass, and notices it going and coming."""

from ..ticks import since
from . import raster
from .raster import PAGES, ROWS, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware import Hardware
    from .prompt import Prompt

_UPKEEP_MS = 500


class Display:
    def __init__(self, hardware: "Hardware") -> None:
        self._hardware = hardware
        self.present = False
        self._texts = [""] * ROWS
        self._cursor = -1
        self._pixels = bytearray(WIDTH * PAGES)
        self._unsent = 0  # a bit for each page
        self._upkeep_at = 0
        self._upkeep_page = 0

    def show(self, prompt: "Prompt") -> None:
        cursor = prompt.cursor
        for row in range(ROWS):
            text = prompt.rows[row]
            if text != self._texts[row] or (row == cursor) != (row == self._cursor):
                self._unsent |= raster.draw(self._pixels, row, text, row == cursor)
        self._texts, self._cursor = prompt.rows, cursor

    def step(self, now: int) -> bool:
        """Do one small piece of work, and return whether there was any."""
        if self.present and self._unsent:
            page = 0
            while not self._unsent >> page & 1:
                page += 1
            self._unsent ^= 1 << page
            self._send(page)
        elif since(now, self._upkeep_at) >= _UPKEEP_MS:
            self._upkeep_at = now
            # A screen that lost power for a moment is blank and asleep, yet answers as before.
            # So the set-up and the pages go out again in turn.
            self._upkeep_page = (self._upkeep_page + 1) % (PAGES + 1)
            if self.present and self._upkeep_page < PAGES:
                self._send(self._upkeep_page)
            else:
                self.find()
        else:
            return False
        return True

    def find(self) -> None:
        try:
            self._hardware.panel.wake()
        except OSError:
            self.present = False
            return
        if not self.present:
            self._unsent = (1 << PAGES) - 1
        self.present = True

    def _send(self, page: int) -> None:
        try:
            self._hardware.panel.send(page, bytes(self._pixels[page * WIDTH : (page + 1) * WIDTH]))
        except OSError:
            self.present = False
