"""Left alone, the device dims after ten minutes and goes dark after thirty."""

import pytest

from companion.ticks import WRAP
from finca.notation import parse
from host_tools.device import replica

MINUTE = 60_000


def brightest(rig):
    """The strongest byte that the ring gets within twenty seconds."""
    peaks = []
    for _ in range(66):
        rig.wait(300, 300)
        peaks.append(max(rig.board.frame))
    return max(peaks)


def is_dark(rig):
    return not any(rig.board.frame) and not any(rig.board.panel.pixels)


def test_ring_and_screen_dim_and_then_go_dark(table):
    rig = table()
    panel = rig.board.panel
    rig.wait(9 * MINUTE, MINUTE)
    awake = brightest(rig)
    assert not panel.dimmed
    rig.wait(MINUTE, MINUTE)
    assert 0 < brightest(rig) < awake / 4 and panel.dimmed
    rig.wait(19 * MINUTE, MINUTE)
    assert brightest(rig) and any(panel.pixels)
    rig.wait(MINUTE, MINUTE)
    assert is_dark(rig) and not brightest(rig)


@pytest.mark.parametrize("minutes", [11, 31])
@pytest.mark.parametrize("button", ["prev", "next", "ok", "back"])
def test_the_waking_press_does_nothing_else_even_if_held(table, minutes, button):
    rig = table()
    before = rig.game.count, rig.menu, rig.menu.cursor, bytes(rig.board.panel.pixels)
    frame = rig.board.frame
    rig.wait(minutes * MINUTE, MINUTE)
    rig.board.set_button(button, True)
    rig.settle()
    assert rig.board.frame == frame and not rig.board.panel.dimmed
    rig.wait(1500)
    rig.board.set_button(button, False)
    rig.wait(50)
    assert (rig.game.count, rig.menu, rig.menu.cursor, rig.board.panel.pixels) == before
    rig.press("next")
    assert rig.menu.cursor != before[2]


def test_the_wrap_of_the_clock_does_not_wake_it(table):
    rig = table()
    rig.wait(WRAP - MINUTE, 60 * MINUTE)
    for _ in range(40):
        rig.wait(MINUTE, MINUTE)
        assert is_dark(rig)


def test_a_host_that_looks_leaves_it_dark_and_one_that_acts_is_obeyed(table):
    rig = table()
    client, cursor = rig.client(), rig.menu.cursor
    view = replica.view(client)
    rig.wait(31 * MINUTE, MINUTE)
    assert replica.view(client).rows == view.rows and is_dark(rig)
    replica.press(client, "next", view.number)
    assert rig.menu.cursor != cursor and not is_dark(rig)
    rig.wait(31 * MINUTE, MINUTE)
    rig.app.play(parse("move 6"))
    rig.settle()
    assert not is_dark(rig)


def test_a_game_that_is_not_saved_keeps_its_warning_lit(table):
    rig = table()
    rig.app.session.warnings.add("unsaved")
    rig.wait(40 * MINUTE, MINUTE)
    assert brightest(rig) and any(rig.board.panel.pixels)
