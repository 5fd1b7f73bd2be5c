"""The rules tests on the emulated chip's own engine, through `finca check --port`."""

import pytest

from finca.game import Game
from host_tools import resources
from host_tools.device.replica import Mirror
from tools.chip.bridge import served
from tools.chip.pico import Chip
from tools.chip.stock import saved

SHARES = 4


@pytest.mark.parametrize("share", range(SHARES))
def test_the_rules_tests_hold_and_the_game_is_left_alone(
    share, firmware, finca, recorded, tmp_path
):
    game = Game(recorded(2).header)
    game.play("place 4")
    chip = Chip(firmware | saved(game))
    chip.boot()
    files = resources.rules_tests()[share::SHARES]
    wrong = tmp_path / "wrong.finca"
    wrong.write_text(game.record() + "expect supply.orange 18\n")
    with served(chip) as url:
        done = finca("check", "--port", url, *files, wrong, timeout=3600)
    assert done.stderr == f"{wrong}:8: supply.orange is 17, not 18\n"
    assert done.stdout.startswith(f"{len(files)} of {len(files) + 1} files hold")
    mirror = Mirror()
    mirror.sync(chip.client())
    assert mirror.game.record() == game.record()
