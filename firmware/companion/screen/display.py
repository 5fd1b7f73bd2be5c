"""Keeps the screen up to date, a page in each pass, and notices it going and coming."""

from ..ticks import since
from . import raster
from .raster import PAGES, ROWS, TOPS, WIDTH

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
        # For each page, the first column that is yet to be sent and the last one + 1.
        self._first, self._beyond = bytearray(PAGES), bytearray(PAGES)
        self._unsent = 0  # a bit for each page
        self._upkeep_at = 0
        self._upkeep_page = 0

    def show(self, prompt: "Prompt") -> None:
        cursor = prompt.cursor
        for row in range(ROWS):
            text = prompt.rows[row]
            if text != self._texts[row] or (row == cursor) != (row == self._cursor):
                changed = raster.draw(self._pixels, row, text, row == cursor)
                for page in (TOPS[row] // 8, TOPS[row] // 8 + 1):
                    if changed >> page & 1:
                        self._mark(page, changed >> 8 & 0xFF, changed >> 16)
        self._texts, self._cursor = prompt.rows, cursor

    def step(self, now: int) -> bool:
        """Do one small piece of work, and return whether there was any."""
        if self.present and self._unsent:
            page = 0
            while not self._unsent >> page & 1:
                page += 1
            self._send(page)
        elif since(now, self._upkeep_at) >= _UPKEEP_MS:
            self._upkeep_at = now
            # A screen that lost power for a moment is blank and asleep, yet answers as before.
            # So the set-up and the pages go out again in turn.
            self._upkeep_page = (self._upkeep_page + 1) % (PAGES + 1)
            if self.present and self._upkeep_page < PAGES:
                self._mark(self._upkeep_page, 0, WIDTH)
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
            for page in range(PAGES):
                self._mark(page, 0, WIDTH)
        self.present = True

    def _mark(self, page: int, first: int, beyond: int) -> None:
        if self._unsent >> page & 1:
            first, beyond = min(first, self._first[page]), max(beyond, self._beyond[page])
        self._first[page], self._beyond[page] = first, beyond
        self._unsent |= 1 << page

    def _send(self, page: int) -> None:
        """Only the span that differs travels, since each byte takes 23 us."""
        self._unsent ^= 1 << page
        panel, at, first = self._hardware.panel, page * WIDTH, self._first[page]
        try:
            if hasattr(panel, "send_span"):
                panel.send_span(page, first, self._pixels[at + first : at + self._beyond[page]])
            else:
                panel.send(page, bytes(self._pixels[at : at + WIDTH]))
        except OSError:
            self.present = False
