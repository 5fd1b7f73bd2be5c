"""Seeded random presses never raise, never stick, and always leave a legal record."""

import importlib.util
import random
from pathlib import Path

import pytest

from companion.menus.navigator import skip_forced
from companion.retired import milliamps
from companion.ring.leds import LIMIT_MA
from companion.screen import prompt, raster
from finca import rules
from finca.actions import Action
from finca.errors import Illegal
from finca.game import Game
from host_tools import records
from tools import autoplay
from tools.rig import Rig

BUTTONS = {"prev": 4, "next": 6, "ok": 9, "back": 2, "hold": 0.05}
# These entries stay where people look for them, and say why they do nothing. No action is refused.
EXPLAINED = ("none_counted", "too_many_tiles", "thinking")


def mash(seed, count):
    return random.Random(seed).choices(list(BUTTONS), list(BUTTONS.values()), k=count)


def check_offer(rig):
    menu = rig.menu
    try:
        outcome = skip_forced(menu.pick(menu.option()))
        state = rig.app.session.game and rig.game.state
        for action in outcome if isinstance(outcome, list) else [outcome]:
            if isinstance(action, Action) and action.verb not in ("undo", "redo"):
                state = rules.apply(state, action)
    except Illegal as refusal:
        assert refusal.code in EXPLAINED, (menu.question, menu.option(), refusal)


@pytest.mark.parametrize("seed", range(16))
def test_random_presses(seed, tmp_path):
    rig = Rig(tmp_path, screen=seed % 4 != 3, seed=seed)
    rig.app.session.configure({"language": ("en", "ru")[seed % 2], "brightness": "8"})
    whole, lot = autoplay.random_game(seed), random.Random(seed)
    actions = 0
    for number, button in enumerate(mash(seed, 3000)):
        if number % 500 == 250:
            # Mashing soon ends a game or drops to tracker mode, so it is put back in the thick of one.
            game = Game(whole.header)
            for line in whole.lines[: lot.randrange(whole.count)]:
                game.play(line)
            rig.load(game)
        check_offer(rig)
        rig.app.press(button)
        actions += len(rig.app.navigator.stack) == 1 and button == "ok"
        for row in rig.app.prompt().rows:
            assert raster.width(row) < raster.WIDTH, row
        assert len(prompt.wrap(rig.menu.label(rig.menu.option()))) == 1
        if number % 7 == 0:
            rig.ms += lot.choice((100, 300, 900, 2500, 9000))
            rig.app.step()
        assert milliamps(rig.board.frame, 24) < LIMIT_MA
    assert actions > 100
    assert "crashed" not in rig.app.session.warnings
    for _ in range(len(rig.app.navigator.stack) - 1):
        rig.press("back")
    assert len(rig.app.navigator.stack) == 1
    digest = rig.game.digest()
    assert records.parse_record(rig.game.record().encode()).digest() == digest
    rig.reboot()
    assert rig.game.digest() == digest


@pytest.mark.parametrize("seed", range(3))
def test_real_micropython_shows_the_same_frames_and_pixels(seed, tmp_path, micropython):
    script = tmp_path / "presses.txt"
    referee = ["ok", "ok", "ok", "ok", "next", "ok", "ok", "ok", "ok", "ok"]
    script.write_text(" ".join(referee + mash(seed, 3000)))
    path = Path(__file__).parent.parent / "micropython" / "press_buttons.py"
    spec = importlib.util.spec_from_file_location("press_buttons", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    for name in ("here", "there"):
        (tmp_path / name).mkdir()
    here = module.main(f"{tmp_path}/here/", script)
    assert micropython(path, f"{tmp_path}/there/", script).strip() == here
