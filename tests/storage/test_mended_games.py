"""A journal with a `mend` line, as it was first stored. The fixture is never made again."""

import shutil
from pathlib import Path

import pytest

from tools.rig import Rig

FIXTURE = Path(__file__).parent.parent / "fixtures" / "flash-2-mended"


@pytest.fixture
def flash(tmp_path):
    return shutil.copytree(FIXTURE, tmp_path / "flash")


def test_the_devices_undo_takes_a_whole_mend_back_after_a_restart(flash):
    rig = Rig(flash)
    assert (rig.game.state.carts, rig.game.state.top[:2]) == ((2, 1), ("drought", ""))
    rig.press("back")
    assert "Undo Earlier turn mended" in rig.text()
    rig.press("ok")
    rig.reboot()
    assert (rig.game.state.carts, rig.game.state.top[:2]) == ((1, 1), ("2fig", "1lemon"))


def test_a_mended_game_resumes_under_micropython(flash, micropython):
    script = f"""
from fake_pico import Pico
Pico.root = {str(flash) + "/"!r}
print(Pico().session.game.digest())
"""
    assert micropython("-c", script) == "92ebfa49\n"
