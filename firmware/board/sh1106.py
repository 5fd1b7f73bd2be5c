"""The SH1106 of most 1.3" screens: an SSD1306 in all but its start-up and four spare columns."""

from .ssd1306 import Ssd1306


class Sh1106(Ssd1306):
    first_column = 2  # the 128 columns of the panel lie in the middle of the chip's 132
    # Its converter may be switched only while the screen is off. It is on after power-on, so this is
    # needed once at most: after an SSD1306's set-up, under a wrong setting.
    once = b"\xae\xad\x8b"
    own = (
        b"\x32"  # 8 V from the converter
        b"\xd9\x22"  # precharge
        b"\xdb\x35"  # deselect level
    )
