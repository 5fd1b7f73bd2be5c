"""Keeps the screen up to date, a row or a strip in each pass, and notices it going and coming."""

from ..ticks import since
from . import raster
from .raster import PAGES, ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware import Hardware
    from .prompt import Prompt

_UPKEEP_MS = 500


class Display:
    def __init__(self, hardware: "Hardware") -> None:
        self._hardware = hardware
        self.present = False
        self._texts = [("", False)] * ROWS
        self._rows = [(0, 0)] * ROWS
        self._undrawn: list[int] = []
        self._unsent: set[int] = set()
        self._upkeep_at = 0
        self._upkeep_page = 0

    def show(self, prompt: "Prompt") -> None:
        for row in range(ROWS):
            text = (prompt.rows[row], row == prompt.cursor)
            if text != self._texts[row]:
                self._texts[row] = text
                if row not in self._undrawn:
                    self._undrawn.append(row)

    def step(self, now: int) -> bool:
        """Do one small piece of work, and return whether there was any."""
        if self.present and self._undrawn:
            row = self._undrawn.pop()
            before = self._rows[row]
            self._rows[row] = drawn = raster.draw_row(row, *self._texts[row])
            for half in (0, 1):
                if drawn[half] != before[half]:
                    self._unsent.add(raster.first_page(row) + half)
        elif self.present and self._unsent:
            self._send(self._unsent.pop())
        elif since(now, self._upkeep_at) >= _UPKEEP_MS:
            self._upkeep_at = now
            # A screen that lost power for a moment is blank and asleep, yet answers as before.
            # So the set-up and the strips go out again in turn.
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
            self._unsent.update(range(PAGES))
        self.present = True

    def _send(self, page: int) -> None:
        try:
            self._hardware.panel.send(page, raster.strip(self._rows, page))
        except OSError:
            self.present = False
