"""The keypad's and the encoder's PIO programs, under a loop that only prints each press."""

from pathlib import Path

import pytest

from tools.chip import parts, pico

FIRMWARE = Path(__file__).parent.parent.parent / "firmware"
SOURCES = (
    *("board/buttons.py", "board/encoder.py", "board/keypad.py"),
    *("companion/ticks.py", "companion/input/keys.py"),
)
LOOP = """
import sys, time, select, rp2
from board.%s import %s as Driver
from companion.input.keys import Keys
driver = Driver(%s)
keys, asked = Keys(driver.held()), select.poll()
asked.register(sys.stdin, select.POLLIN)
time.sleep_ms(300)
print("ready", keys.stuck)
while True:
    for press in keys.poll(driver.edges(), time.ticks_ms()):
        print(press)
    if asked.poll(1) and sys.stdin.read(1):
        flash = rp2.Flash()
        flash.ioctl(6, flash.ioctl(4, 0) - 1)
"""


class Bench:
    def __init__(self, driver, arguments, model):
        files = {name: (FIRMWARE / name).read_bytes() for name in SOURCES}
        files["main.py"] = (LOOP % (driver.lower(), driver, arguments)).encode()
        self.chip = chip = pico.Chip(files)
        self.part = model(chip.mcu)
        chip.flash.erase_ms = 400
        chip.run_until(lambda: b"ready set()" in chip.output, 20_000, 20)

    def presses(self, ms):
        self.chip.output.clear()
        self.chip.run(ms)
        return " ".join(self.chip.output.decode().split())

    def during_a_stall(self, script):
        erases, self.chip.flash.on_erase = self.chip.flash.erases, script
        self.chip.write(b"x")
        heard = self.presses(560)
        assert self.chip.flash.erases == erases + 1
        return heard


@pytest.fixture(scope="module")
def keypad():
    return Bench("Keypad", "6, 10", parts.Matrix)


def test_each_key_of_a_bouncing_matrix_is_one_press(keypad):
    for index, key in enumerate(parts.KEYPAD):
        keypad.part.tap(key, 70 * index)
    assert keypad.presses(1200) == " ".join(parts.KEYPAD)


def test_taps_during_a_flash_stall_arrive_in_order(keypad):
    def script():
        for index, key in enumerate(("7", "7", "back", "12", "1")):
            keypad.part.tap(key, 5 + 78 * index)

    assert keypad.during_a_stall(script) == "7 7 back 12 1"


@pytest.mark.parametrize(
    ("starts", "heard"),
    [
        ({"1": 0, "2": 40}, "1 2"),
        ({"1": 0, "4": 40}, "1 4"),
        ({"1": 0, "5": 0}, ""),
        # Three corners of a rectangle close the fourth, which is 5.
        ({"1": 0, "2": 40, "4": 80}, "1 2"),
        ({"9": 0, "ok": 40, "12": 80}, "9 ok"),
    ],
)
def test_keys_held_together_never_make_another(keypad, starts, heard):
    for key, start in starts.items():
        keypad.part.tap(key, start, down_ms=150)
    assert keypad.presses(300) == heard
    keypad.part.tap("5")
    assert (keypad.presses(80), keypad.part.shorts) == ("5", 0)


def test_four_buttons_work_under_the_keypads_setting():
    bench = Bench("Keypad", "6, 10", lambda mcu: None)
    bench.chip.output.clear()
    bench.chip.press("ok prev back next", down_ms=30, up_ms=30)
    assert bench.chip.output.split() == [b"ok", b"prev", b"back", b"next"]


@pytest.fixture(scope="module", params=[(1, False), (2, True)], ids=["1-cw", "2-ccw"])
def encoder(request):
    detents, reverse = request.param
    arguments = f"[10, 11, 12, 13], {detents}, {reverse}"
    bench = Bench("Encoder", arguments, lambda mcu: parts.Knob(mcu, detents))
    bench.right, bench.left = ("prev ", "next ") if reverse else ("next ", "prev ")
    return bench


def test_each_click_of_a_bouncing_encoder_is_one_step(encoder):
    knob, at = encoder.part, 0
    for clicks in (3, -1, 1, -2):
        at = knob.turn(clicks, at)
    at = knob.tap("back", knob.tap("ok", at))
    right, left = encoder.right, encoder.left
    assert encoder.presses(at + 30) == right * 3 + left + right + left * 2 + "ok back"


def test_a_knob_that_is_rocked_within_a_click_ends_where_it_began(encoder):
    at = 0
    for quarters in (1, -1, -1, 1):
        at = encoder.part.nudge(quarters, at)
    heard = encoder.presses(at + 30)
    assert heard.count("next") == heard.count("prev")


def test_a_fast_spin_during_a_flash_stall_is_counted_whole_and_before_the_push(encoder):
    def script():
        encoder.part.tap("ok", encoder.part.turn(-30, 5, click_ms=10) + 20)

    assert encoder.during_a_stall(script) == encoder.left * 30 + "ok"


def test_turning_on_both_sides_of_a_push_keeps_its_order_in_a_stall(encoder):
    def script():
        knob = encoder.part
        knob.turn(1, knob.tap("ok", knob.turn(2, 5, 60) + 10), 60)

    assert encoder.during_a_stall(script) == (encoder.right * 2 + "ok " + encoder.right).strip()
