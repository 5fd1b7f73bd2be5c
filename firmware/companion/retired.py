"""Released names that the firmware has no more use for. Only CPython reads this file: see moved.py."""

from operator import attrgetter

from . import supervisor
from .ring.leds import CHANNEL_MA, IDLE_MA
from .screen.raster import PAGES, TOPS, WIDTH, draw

shelf = property(attrgetter("saved_games"))
# An App made without `connect` serves its hardware's wires, as the first release's did.
own_links = staticmethod(supervisor.connect)


def milliamps(frame: bytes, leds: int) -> int:
    return leds * IDLE_MA + (sum(frame) * CHANNEL_MA + 254) // 255


def first_page(row: int) -> int:
    return TOPS[row] >> 3


def draw_row(row: int, text: str, inverted: bool) -> tuple[int, int]:
    """The row's pixels in its first page and in the next, each as one long integer."""
    pixels = bytearray(WIDTH * PAGES)
    draw(pixels, row, text, inverted)
    both = pixels[first_page(row) * WIDTH :][: 2 * WIDTH]
    return int.from_bytes(both[:WIDTH], "little"), int.from_bytes(both[WIDTH:], "little")


def strip(rows: list[tuple[int, int]], page: int) -> bytes:
    bits = 0
    for row, halves in enumerate(rows):
        if 0 <= page - first_page(row) <= 1:
            bits |= halves[page - first_page(row)]
    return bits.to_bytes(WIDTH, "little")
