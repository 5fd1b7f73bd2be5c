"""Cuts firmware/companion/screen/font.py from the misc-fixed 6x10 font and tools/icons.txt."""

import argparse
import gzip
import io
import sys
from pathlib import Path

from PIL import PcfFontFile

from companion.text.words import ICONS

ROOT = Path(__file__).parent.parent
TARGET = ROOT / "firmware" / "companion" / "screen" / "font.py"
DEBIAN_FONT = Path("/usr/share/fonts/X11/misc/6x10.pcf.gz")
WIDTH, ICON_WIDTH, BASELINE = 6, 10, 8
ZERO = [0x7C, 0x82, 0x82, 0x7C, 0, 0]  # the font's own is a diamond, which passes for an icon
# First code point, how many, and an 8-bit encoding that reaches them.
LETTERS = ((0x20, 95, "latin-1"), (0xA0, 96, "latin-1"), (0x400, 96, "iso8859-5"))


def letter_columns(source: bytes, first: int, count: int, encoding: str) -> list[int]:
    font = PcfFontFile.PcfFontFile(io.BytesIO(source), encoding)
    columns = []
    for code in range(first, first + count):
        glyph = font.glyph[chr(code).encode(encoding, "replace")[0]]
        cell = [0] * WIDTH
        if glyph:
            _, (left, top, _, _), _, image = glyph
            for x in range(image.width):
                for y in range(image.height):
                    cell[left + x] |= bool(image.getpixel((x, y))) << (BASELINE + top + y)
        columns += ZERO if code == ord("0") else cell
    return columns


def icon_columns() -> list[int]:
    """Icons are taller than digits and have a blank column on each side, so none reads as one."""
    blocks = (ROOT / "tools" / "icons.txt").read_text(encoding="utf-8").split("\n\n")
    drawings = {block.split()[0]: block.split()[1:] for block in blocks}
    return [
        sum((f".{row}."[x] == "#") << y for y, row in enumerate(drawings[name]))
        for name in ICONS
        for x in range(ICON_WIDTH)
    ]


def literal(name: str, data: bytes) -> str:
    rows = ["".join(f"\\x{byte:02x}" for byte in data[i : i + 18]) for i in range(0, len(data), 18)]
    return f"{name} = (\n" + "".join(f'    b"{row}"\n' for row in rows) + ")\n"


def module(font_file: Path) -> str:
    source = gzip.decompress(font_file.read_bytes())
    columns = [column for letters in LETTERS for column in letter_columns(source, *letters)]
    columns += icon_columns()
    ranges = [f"(0x{first:X}, {count}, {WIDTH})" for first, count, _ in LETTERS]
    ranges.append(f"(0xE000, {len(ICONS)}, {ICON_WIDTH})")
    return (
        '"""Made by `make font`. Letters: the X.Org misc-fixed 6x10 font, which is in the public '
        'domain."""\n\n'
        f"WIDTH = {WIDTH}\nICON_WIDTH = {ICON_WIDTH}\n"
        "# First code point, how many, and columns each.\n"
        f"RANGES = ({', '.join(ranges)})\n"
        "# A byte a column, lowest bit on top: lines 0-7, then lines 8-9.\n"
        + literal("UPPER", bytes(column & 0xFF for column in columns))
        + literal("LOWER", bytes(column >> 8 for column in columns))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--font", type=Path, default=DEBIAN_FONT, help="6x10.pcf.gz")
    parser.add_argument("--check", action="store_true", help="fail if font.py is out of date")
    args = parser.parse_args()
    if not args.font.exists():
        sys.exit(f"{args.font} is missing: install xfonts-base, or pass --font")
    text = module(args.font)
    if not args.check:
        TARGET.write_text(text, encoding="utf-8")
    elif TARGET.read_text(encoding="utf-8") != text:
        sys.exit("font.py is out of date: run make font")


if __name__ == "__main__":
    main()
