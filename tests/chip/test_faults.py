"""What only the board's own code can answer: contacts, stalls, the watchdog and the REPL."""

import pytest

from finca.game import Game
from host_tools.device import replica, transfer
from tools import autoplay
from tools.bench.chip import tap_twice
from tools.chip.pico import Chip
from tools.chip.stock import saved

PROMPT = b">>> "
PADDING = 12


@pytest.fixture
def game(recorded):
    begun = Game(autoplay.as_tracker(recorded(2)).header)
    # Past 512 bytes a journal leaves its folder's block, and each action costs an erase.
    for line in ["place 1", "undo"] * PADDING + ["place 1"]:
        begun.play(line)
    return begun


@pytest.fixture
def placing(firmware, game):
    chip = Chip(firmware | saved(game))
    chip.boot()
    chip.run(200)
    return chip


def lines(chip):
    copy = replica.Mirror()
    copy.sync(chip.client())
    return copy.game.lines[2 * PADDING :]


def test_bounce_is_one_press_and_taps_in_a_flash_stall_all_count(placing):
    for ms in (1, 2, 3, 5, 60, 61, 64):
        placing.later(ms, "next", True)
        placing.later(ms + 0.7 if ms != 5 else 59, "next", False)
    placing.run(150)
    for erase_ms in (45, 400):
        placing.flash.erase_ms = erase_ms
        placing.flash.on_erase = lambda: tap_twice(placing)
        placing.press("ok")
        placing.run(4 * erase_ms + 400)
    assert lines(placing) == ["place 1", "place 2", "place 3", "place 3", "place 4"]


def test_a_screen_pulled_and_put_back_and_pins_that_change(placing):
    placing.screen.plug(False)
    placing.press("next ok")
    placing.run(200)
    placing.screen.plug(True)
    placing.run_until(lambda: placing.screen.lit and any(placing.screen.pixels[896:]), 1500)
    placing.client().request("configure", "pin_prev", 11, "pin_next", 10, "leds", 12)
    placing.run(100)
    placing.press("prev ok")
    assert lines(placing) == ["place 1", "place 2", "place 3"]
    assert len(placing.frames[-1][1]) == 12


def test_after_ctrl_c_the_game_comes_back_by_itself(placing):
    placing.write(b"\x03")
    placing.run_until(lambda: PROMPT in placing.output)
    placing.run(9000)  # longer than the watchdog allows, so it must have been stopped
    assert placing.connections == 1
    placing.boot(5000)
    # What mpremote does: Ctrl-C, the raw REPL, a soft reset, some work, and leaving.
    placing.output.clear()
    placing.write(b"\r\x03")
    placing.run_until(lambda: PROMPT in placing.output)
    placing.write(b"\x01\x04")
    placing.run(15_000)
    placing.write(b"print(6 * 7)\x04")
    placing.run(15_000)
    assert b"OK42" in placing.output
    assert placing.connections == 2
    placing.write(b"\x02")
    placing.boot(30_000)
    assert lines(placing) == ["place 1"]
    assert transfer.last_crash(placing.client()) == ""


def test_back_held_at_power_on_skips_the_game_unless_it_is_stuck(firmware, game):
    chip = Chip(firmware | saved(game))
    chip.contact("back", True)
    chip.run(1000)
    chip.write(b"\r")
    chip.run_until(lambda: PROMPT in chip.output)
    chip.contact("back", False)
    chip.run(25_000)
    assert not chip.frames
    chip.power_cycle()
    chip.contact("back", True)
    chip.boot(20_000)
    chip.press("ok")
    assert chip.client().pairs("facts")["stuck"] == "back"
    assert lines(chip) == ["place 1", "place 1"]


def test_a_hang_restarts_into_the_saved_game(firmware, game):
    hang = b"""    import machine, time
        prev, rest = machine.Pin(10), Pico.rest
        Pico.rest = lambda pico: rest(pico) if prev.value() else time.sleep(60)
        pico = Pico()"""
    main = firmware["main.py"].replace(b"    pico = Pico()", hang)
    chip = Chip(firmware | saved(game) | {"main.py": main})
    chip.boot()
    chip.press("ok")
    chip.run(200)
    chip.press("prev", down_ms=300)
    chip.boot(15_000)
    assert chip.connections == 2
    assert lines(chip) == ["place 1", "place 1"]
    assert "watchdog" in transfer.last_crash(chip.client())
