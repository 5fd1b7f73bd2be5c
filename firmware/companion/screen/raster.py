"""From six rows of text to the screen's pixels: eight pages of a byte a column, lowest bit on top."""

from .. import overlays
from . import loops
from .font import ICON_WIDTH
from .font import WIDTH as LETTER_WIDTH

WIDTH = 128
PAGES = 8
ROWS = 6
TOPS = (0, 10, 21, 32, 43, 54)
FONT_FILE = "font.bin"
_ALL_LINES = 0x3FF
_ICON_LEAD = b"\xee"  # the first byte of U+E000 to U+EFFF


def font_table() -> bytes:
    """The count of ranges; four bytes for each, as in font.RANGES; and two bytes for each column."""
    from .font import LOWER, RANGES, UPPER

    head = [len(RANGES)]
    for first, count, columns in RANGES:
        head += (first >> 8, first & 0xFF, count, columns)
    return bytes(head + [half[at] for at in range(len(UPPER)) for half in (UPPER, LOWER)])


def _load_font() -> bytes:
    """`finca build` stores the table beside this module, so that it can stay on flash."""
    try:
        with open(__file__[: __file__.rindex("raster.")] + FONT_FILE, "rb") as file:
            return overlays.in_place(file.read())
    except OSError:
        return font_table()


_FONT = _load_font()


def width(text: str) -> int:
    icons = text.encode().count(_ICON_LEAD)
    return LETTER_WIDTH * (len(text) - icons) + ICON_WIDTH * icons


def glyph(code: int) -> int:
    """Where a character's columns start in the font, or -1 if it has none."""
    from .font import RANGES

    start = 0
    for first, count, columns in RANGES:
        if first <= code < first + count:
            return start + (code - first) * columns
        start += count * columns
    return -1


def draw(pixels: bytearray, row: int, text: str, inverted: bool) -> int:
    """Draw over a row of the screen, and return what changed, as loops.draw does."""
    data = text.encode()
    return loops.draw(pixels, TOPS[row], data, len(data), _ALL_LINES if inverted else 0, _FONT)


def paint(texts: list[str], cursor: int) -> bytes:
    """The whole screen at once, for a host."""
    pixels = bytearray(WIDTH * PAGES)
    for row, text in enumerate(texts):
        draw(pixels, row, text, row == cursor)
    return bytes(pixels)
