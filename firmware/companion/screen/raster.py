"""From six rows of text to the screen's eight strips of pixels.

A row straddles two strips, and is kept as its share of each: a long integer, a byte to a column.
Shifting and masking those does in C what a loop over 128 columns would do in Python.
"""

from . import font

WIDTH = 128
PAGES = 8
ROWS = 6
_TOPS = (0, 10, 21, 32, 43, 54)
_ONES = int.from_bytes(b"\x01" * (WIDTH + 1), "little")
_BLANK = bytes(font.WIDTH)
_ICON_LEAD = b"\xee"  # the first byte of U+E000 to U+EFFF


def width(text: str) -> int:
    icons = text.encode().count(_ICON_LEAD)
    return font.WIDTH * (len(text) - icons) + font.ICON_WIDTH * icons


def glyph(code: int) -> int:
    """Where a character's columns start in the font, or -1 if it has none."""
    start = 0
    for first, count, columns in font.RANGES:
        if first <= code < first + count:
            return start + (code - first) * columns
        start += count * columns
    return -1


def first_page(row: int) -> int:
    return _TOPS[row] >> 3


def draw_row(row: int, text: str, inverted: bool) -> tuple[int, int]:
    """The row's pixels in its first page and in the next."""
    if not text and not inverted:
        return 0, 0
    top, bottom = _columns(text)
    if inverted:
        ones = _ONES >> 8
        top, bottom = top ^ ones * 0xFF, bottom ^ ones * 3
    shift = _TOPS[row] & 7
    if not shift:
        return top, bottom
    top <<= shift
    # What is shifted out of one column's byte lands in the next, and belongs in the page below.
    spilled = top & _ONES * ((1 << shift) - 1)
    return top ^ spilled, spilled >> 8 | bottom << shift


def _columns(text: str) -> tuple[int, int]:
    """The top eight lines of a text, and its last two."""
    upper, lower = [b"\0"], [b"\0"]
    code = more = 0
    # Decoded by hand: MicroPython would intern every character of a string that it iterates.
    for byte in text.encode():
        if byte < 0x80:
            code = byte
        elif byte >= 0xC0:
            more = 1 if byte < 0xE0 else 2 if byte < 0xF0 else 3
            code = byte & (0x3F >> more)
        else:
            code = code << 6 | byte & 0x3F
            more -= 1
        if code == 32 and not more:
            upper.append(_BLANK)
            lower.append(_BLANK)
        elif not more:
            start = (code - 32) * font.WIDTH if 32 <= code < 127 else glyph(code)
            if start < 0:
                code, start = 63, glyph(63)
            end = start + (font.ICON_WIDTH if code >= 0xE000 else font.WIDTH)
            upper.append(font.UPPER[start:end])
            # Few letters reach the last two lines, and each slice spared is garbage spared.
            shallow = code < 0xE000 and font.LOWER.startswith(_BLANK, start)
            lower.append(_BLANK if shallow else font.LOWER[start:end])
    return _number(upper), _number(lower)


def _number(glyphs: list[bytes]) -> int:
    columns = b"".join(glyphs)
    return int.from_bytes(columns[:WIDTH] if len(columns) > WIDTH else columns, "little")


def strip(rows: list[tuple[int, int]], page: int) -> bytes:
    """One page of the SSD1306's memory: a byte a column, lowest bit on top."""
    bits = 0
    for row in range(ROWS):
        half = page - (_TOPS[row] >> 3)
        if 0 <= half <= 1:
            bits = bits | rows[row][half] if bits else rows[row][half]
    return bits.to_bytes(WIDTH, "little")


def paint(texts: list[str], cursor: int) -> bytes:
    """The whole screen at once, for a host."""
    rows = [draw_row(row, text, row == cursor) for row, text in enumerate(texts)]
    return b"".join([strip(rows, page) for page in range(PAGES)])
