"""The firmware under MicroPython's unix port on real littlefs. `pytest -s` shows the counts."""

import json
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parent.parent / "micropython"


@pytest.fixture
def run(micropython):
    def run(script, *args):
        output = micropython("-X", "heapsize=16M", SCRIPTS / script, *args)
        print(script, *args, output)
        return json.loads(output)

    return run


@pytest.mark.parametrize(
    ("scene", "least"), [("whole_game", 1000), ("full_flash", 30), ("damaged_journal", 30)]
)
def test_power_cut_at_any_flash_operation_leaves_the_old_game_or_the_new(run, scene, least):
    counts = run("power_cuts.py", scene)
    assert counts["lost"] == 0, counts["first_lost"]
    assert counts["cuts"] >= least
    assert counts["cuts_in_recovery"] > 0


def test_a_power_cut_leaves_a_mend_whole_or_not_made(run):
    counts = run("power_cuts.py", "mended_turn")
    assert counts["lost"] == 0, counts["first_lost"]
    assert counts["cuts"] >= 30


@pytest.mark.parametrize(
    "sabotage", ["answer_before_saving", "name_before_writing", "settings_in_place"]
)
def test_a_write_order_broken_on_purpose_is_caught(run, sabotage):
    assert run("power_cuts.py", "short_game", sabotage)["lost"] > 0


def test_the_scene_that_is_sabotaged_holds_when_it_is_not(run):
    assert run("power_cuts.py", "short_game")["lost"] == 0


def test_1000_games_use_bounded_flash_and_a_full_one_warns_and_keeps_the_last_save(run):
    seen = run("many_games.py")
    assert seen["kept"] == 40
    assert seen["late"] <= seen["early"] + 2 * 4096 < 256 * 1024
    assert seen["erases_an_action"] <= 1.5
    assert seen["saved_by_making_room"] >= 39
    assert seen["left_when_full"] == 1
    assert "Cannot save" in seen["answer_when_full"]
    assert seen["lost_by_a_restart"] == seen["played_on"] == 3
    assert seen["push_when_full"] == "flash"
    assert seen["warnings_with_room"] == []
    assert seen["whole_with_room"]
