"""The keypad, the encoder, the SH1106 and the buzzer, through models of them on the chip's pins."""

import pytest

from companion.screen import raster
from companion.storage import settings
from host_tools.device import replica
from tools.chip import pico, stock
from tools.chip.sh1106 import Sh1106


def built(firmware, game=None, **chosen):
    file = settings.as_file(settings.changed(settings.defaults(), chosen))
    return pico.Chip(firmware | (stock.saved(game) if game else {}) | {settings.FILE: file})


def view(chip):
    chip.run(150)
    return replica.view(chip.client())


def turned_round(pixels):
    return bytes(int(f"{byte:08b}"[::-1], 2) for byte in reversed(pixels))


@pytest.mark.parametrize("rotate", ["0", "180"])
def test_an_sh1106_shows_the_prompt_pixel_for_pixel(firmware, rotate):
    chip = built(firmware, screen="sh1106", rotate=rotate)
    screen = Sh1106(chip.mcu)
    chip.boot()
    for presses in ("", "next", "ok"):
        chip.press(presses)
        chip.run(600)
        shown = view(chip)
        wanted = raster.paint(list(shown.rows), shown.cursor)
        assert screen.pixels == (turned_round(wanted) if rotate == "180" else wanted)
    assert screen.lit and screen.faults == []
