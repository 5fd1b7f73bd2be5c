"""The keypad, the encoder, the SH1106 and the buzzer, through models of them on the chip's pins."""

import pytest

from companion.screen import raster
from companion.storage import settings
from finca.game import Game
from host_tools.device import replica, transfer
from tools import routes
from tools.chip import parts, pico, stock
from tools.chip.sh1106 import Sh1106
from tools.rig import Rig


def built(firmware, game=None, wireless=False, **chosen):
    file = settings.as_file(settings.changed(settings.defaults(), chosen))
    files = firmware | (stock.saved(game) if game else {}) | {settings.FILE: file}
    return pico.Chip(files, wireless=wireless)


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


def script(part, presses, at, pause=0):
    for press in presses:
        at += pause
        if isinstance(part, parts.Matrix):
            part.tap(press, at)
            at += 75
        elif press in ("prev", "next"):
            at = part.turn(1 if press == "next" else -1, at)
        else:
            at = part.tap(press, at + 10)
    return at


@pytest.mark.parametrize(("kind", "wireless"), [("keypad", True), ("encoder", False)])
def test_turns_through_a_bouncing_input_and_in_400_ms_flash_stalls(
    firmware, recorded, tmp_path, kind, wireless
):
    whole, rig = recorded(2), Rig(tmp_path)
    game = Game(whole.header)
    for depth in range(22):
        game.play(whole.line_at(depth))
    rig.app.session.configure({"input": kind})
    rig.load(game)
    chip = built(firmware, game, wireless, input=kind)
    part = (parts.Matrix if kind == "keypad" else parts.Knob)(chip.mcu)
    chip.boot()
    chip.run(300)
    chip.flash.erase_ms = 400
    client, copy = chip.client(), replica.Mirror()

    def next_turn():
        presses = routes.route(rig.app.navigator, whole.line_at(rig.game.depth))
        rig.press(" ".join(presses))
        return presses

    # A delivery and a move with a choice; then pairs, whose second turn falls into the first's erase.
    for paired in (False, False, True, True):
        first, waiting = next_turn(), [next_turn() for _ in range(paired)]
        chip.flash.on_erase = lambda waiting=waiting: waiting and script(part, waiting.pop(), 60)
        chip.run(script(part, first, 0, pause=130) + 700 + 500 * paired)
        copy.sync(client)
        assert not waiting and copy.game.record() == rig.game.record()
    assert copy.game.lines[22].startswith("deliver")
    assert transfer.last_crash(client) == ""


def test_the_input_changes_while_running_as_often_as_asked(firmware):
    """Each PIO program must make room for the next."""
    chip = built(firmware)
    keys = parts.Matrix(chip.mcu)
    chip.boot()
    client = chip.client()
    for kind in ("encoder", "keypad", "buttons", "encoder", "buttons", "keypad"):
        client.request("configure", "input", kind)
    keys.tap("next")
    shown = view(chip)
    assert "3 players" in shown.rows[shown.cursor] and transfer.last_crash(client) == ""


def test_the_buzzer_sounds_a_refusal_and_stops(firmware):
    chip = built(firmware, pin_buzzer="15")
    chip.boot()
    assert parts.tone(chip.mcu, 15) == 0
    replica.press(chip.client(), "11", view(chip).number)
    assert parts.tone(chip.mcu, 15) == 330
    chip.run(250)
    assert parts.tone(chip.mcu, 15) == 0


def test_the_keypads_back_key_at_power_on_leaves_the_repl(firmware):
    chip = built(firmware, input="keypad")
    parts.Matrix(chip.mcu).set("back", True)
    chip.run(1500)
    chip.write(b"print(6 * 7)\r")
    chip.run_until(lambda: b"42" in chip.output)
    assert chip.frames == []


@pytest.mark.parametrize(
    ("chosen", "drivers"),
    [
        ({}, {"buttons"}),
        ({"input": "keypad", "pin_buzzer": "15"}, {"keypad", "buzzer"}),
        ({"input": "encoder", "screen": "sh1106"}, {"encoder", "buttons", "sh1106"}),
    ],
)
def test_a_driver_that_is_not_in_use_is_not_loaded(firmware, chosen, drivers):
    """Without its file, to load it would be a crash."""
    others = {"buttons", "encoder", "keypad", "sh1106", "buzzer"} - drivers
    files = {name: data for name, data in firmware.items() if name[6:-4] not in others}
    assert len(files) == len(firmware) - len(others)
    chip = built(files, **chosen)
    chip.boot()
    assert transfer.last_crash(chip.client()) == ""
