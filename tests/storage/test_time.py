import pytest

from companion.storage.files import Folder
from host_tools.device.replica import Mirror
from tools.rig import Rig

DAY_MS = 24 * 60 * 60 * 1000


def test_a_device_left_on_for_a_day_writes_nothing_and_still_answers(disk, playing, game):
    changes, files, cursor = disk.changes, disk.files(), playing.menu.cursor
    mirror, client = Mirror(), playing.client()
    for _ in range(24):
        playing.wait(DAY_MS // 24, stride=30_000)
        mirror.sync(client)
    assert (disk.changes, disk.files()) == (changes, files)
    playing.press("next")  # only wakes it
    assert playing.menu.cursor == cursor
    playing.press("next")
    assert playing.menu.cursor == (cursor + 1) % len(playing.menu.options)
    assert "[ok 21" in playing.type(game.lines[20])


def test_a_start_writes_nothing(disk, playing):
    changes = disk.changes
    playing.reboot()
    assert disk.changes == changes


def evening(rig, game):
    """Taps, a held button, an undo that times out and a host that leaves: all that reads the clock."""
    rig.load(game)
    trace = []
    for act in (
        lambda: rig.type("undo"),
        lambda: rig.press("next next prev"),
        lambda: rig.board.set_button("next", True) or rig.wait(900),
        lambda: rig.board.set_button("next", False) or rig.wait(100),
        lambda: rig.press("back"),
        lambda: rig.client().request("view")[1:],
        lambda: rig.type(b">half a fra"),
        *[lambda: rig.wait(2000, 100)] * 6,
        lambda: rig.type("redo"),
    ):
        trace.append((act(), rig.text(), rig.board.frame))
    return trace


@pytest.mark.parametrize("period", [1 << 29, 1 << 30])
@pytest.mark.parametrize("before_ms", [20, 100, 700, 1250, 2000, 9000])
def test_wrap_of_ticks_ms_changes_nothing(tmp_path, game, period, before_ms):
    usual = evening(Rig(tmp_path / "usual"), game)
    assert "[ok" in usual[-1][0]
    assert evening(Rig(tmp_path / "wrapping", start_ms=period - before_ms), game) == usual


def test_two_presses_100_ms_apart_both_count_during_a_save(playing, monkeypatch):
    write_at = Folder.write_at

    def slow_erase(*args):
        for down, ms in ((True, 40), (False, 60)) * 2:
            playing.board.set_button("next", down)
            playing.ms += ms
        playing.ms += 200
        write_at(*args)

    monkeypatch.setattr(Folder, "write_at", slow_erase)
    playing.type("undo")
    cursor = playing.menu.cursor
    playing.app.game_changed()
    assert cursor == (playing.menu.cursor + 2) % len(playing.menu.options)
    assert len(playing.menu.options) > 2
