"""Tight loops. The build also compiles them to machine code, so they use only integers and bytes."""


def draw(pixels: bytearray, top: int, text: bytes, size: int, invert: int, font: bytes) -> int:
    """Draw `size` bytes of UTF-8 over the ten lines from `top`, and return what changed.

    That is three bytes, from the lowest: a bit for each page, the first column, and the last one + 1.
    `font` is as raster.font_table lays it out. Each column is flipped by the bits of `invert`.
    """
    ranges = 1 + 4 * font[0]
    shift = top & 7
    start = (top >> 3) * 128
    keep = 0xFFFF ^ (0x3FF << shift & 0xFFFF)
    changed = first = beyond = read = 0
    at = end = 0  # the columns of the current character that are still to come
    x = 0
    while x < 128:
        if x > 0 and at == end and read < size:
            code = text[read]
            read += 1
            if code >= 0xC0:
                code &= 0x1F if code < 0xE0 else 0x0F
                while read < size and text[read] & 0xC0 == 0x80:
                    code = code << 6 | text[read] & 0x3F
                    read += 1
            entry = 1
            base = ranges
            # A question mark, unless one of the ranges has the character.
            at = base + 2 * (63 - font[2]) * font[4]
            end = at + 2 * font[4]
            while entry < ranges:
                index = code - (font[entry] << 8 | font[entry + 1])
                if index >= 0 and index < font[entry + 2]:
                    at = base + 2 * index * font[entry + 3]
                    end = at + 2 * font[entry + 3]
                base += 2 * font[entry + 2] * font[entry + 3]
                entry += 4
        column = invert
        if at < end:
            column ^= font[at] | font[at + 1] << 8
            at += 2
        before = pixels[start + x] | pixels[start + x + 128] << 8
        after = before & keep | column << shift
        pixels[start + x] = after & 0xFF
        pixels[start + x + 128] = after >> 8
        if before != after:
            if not changed:
                first = x
            changed |= before ^ after
            beyond = x + 1
        x += 1
    pages = ((1 if changed & 0xFF else 0) | (2 if changed >> 8 else 0)) << (top >> 3)
    return pages | first << 8 | beyond << 16
