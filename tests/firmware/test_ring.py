import itertools

import pytest

from companion.retired import milliamps
from companion.ring import scenes
from companion.ring.colours import (
    BLUE,
    BRIGHT,
    DIM,
    GREEN,
    OFF,
    ORANGE,
    RED,
    RGB,
    SOFT,
    WHITE,
    YELLOW,
)
from companion.ring.leds import LIMIT_MA, Leds
from companion.storage import settings


def leds(**changes):
    return Leds(settings.defaults() | {key: str(value) for key, value in changes.items()})


def film(scene, slot, ticks):
    return [scene(tick)[slot - 1] for tick in range(ticks)]


def flashes(paints, paint):
    return [key for key, _ in itertools.groupby(paints)].count(paint)


def test_the_preview_runs_clockwise_flashes_the_line_and_pulses_once_a_good(table):
    rig = table("set farmers red 5 5 5 1 1", "set farmers blue 8 8 8 2 2")
    scene = rig.menu.scene(5)
    assert film(scene, 5, 5) == [RED + BRIGHT] * 3 + [OFF] * 2
    assert scene(1)[5] == WHITE + SOFT
    assert scene(2)[5:7] == [WHITE + BRIGHT] * 2
    assert flashes(film(scene, 8, 27), WHITE + BRIGHT) == 4


def test_the_preview_warns_of_a_refill(table):
    red_ring = [RED + SOFT] * 12
    assert red_ring not in map(table().menu.scene(6), range(40))
    assert red_ring in map(table("set goods blue 17lemon").menu.scene(6), range(40))
    assert red_ring in map(table("set carts blue 4", mode="tracker").menu.scene(6), range(40))


def test_deliver_more_and_undo_light_the_whole_ring_each_in_its_own_shape(table):
    rig = table("move 6", "set carts blue 1")
    frames = [rig.menu.scene(option)(0) for option in ("deliver", "more")]
    rig.press("back")
    frames.append(rig.menu.scene("undo")(0))
    assert all(paint & 3 for frame in frames for paint in frame)
    assert len({tuple(paint & 3 for paint in frame) for frame in frames}) == 3


def test_the_island_shows_the_collector_steady_and_a_drought_pulsing(table):
    scene = scenes.island(table("reveal 2 drought", "set tiles red drought").game.state)
    assert set(film(scene, 7, 20)) == {BLUE + BRIGHT}
    assert flashes(film(scene, 2, 20), ORANGE + BRIGHT) == 2
    assert set(film(scene, 11, 20)) == {ORANGE + BRIGHT}
    assert flashes(film(scene, 12, 20), ORANGE + BRIGHT) == 2
    assert set(film(scenes.island(table().game.state), 11, 20)) == {ORANGE + DIM}


def test_the_island_shows_by_itself_after_the_collector_moves(table):
    rig = table(mode="tracker")
    rig.choose(2, 4)
    assert rig.board.frame[18:24] == leds().frame([BLUE + BRIGHT] * 12)[:6]


def test_at_rest_each_blade_counts_its_farmers(table):
    rig = table()
    scene = scenes.crowds(rig.game.state)
    assert [flashes(film(scene, slot, 16), YELLOW + BRIGHT) for slot in (4, 7)] == [2, 1]
    rig.wait(8000)
    assert rig.board.frame[6:] == leds().frame(scene(0), 1, RED + SOFT)[6:]


def test_carts_and_tokens_have_a_view(table):
    scene = scenes.belongings(table("set carts blue 3", "set unused red none").game.state)
    assert flashes(film(scene, 7, 20), BLUE + BRIGHT) == 3
    assert (scene(0)[1], scene(0)[7]) == (OFF, WHITE + SOFT)


@pytest.mark.parametrize("count", [12, 24, 60])
def test_whose_turn_shows_at_a_fixed_place_in_every_menu(table, count):
    rig = table("move 6")
    rig.app.session.configure({"leds": str(count)})
    mark, last = leds(leds=count).frame([BLUE + SOFT] * 12)[:3], 3 * (7 * count // 12 - 1)
    for option in ("more", "island"):
        rig.choose(option)
        seen = []
        for _ in range(12):
            seen.append(rig.board.frame[last : last + 3] == mark)
            rig.wait(100)
        assert any(seen) and not all(seen)


@pytest.mark.parametrize("count", [12, 24, 36, 48, 60])
def test_no_frame_draws_more_than_the_limit(count):
    ring = leds(leds=count, brightness=8)
    for hue in range(0, 4 * len(RGB), 4):
        frame = ring.frame([hue + BRIGHT] * 12, 3, WHITE + BRIGHT)
        assert len(frame) == 3 * count
        assert 200 < milliamps(frame, count) < LIMIT_MA


def test_offset_direction_and_colour_order():
    paints = [RED + BRIGHT, GREEN + BRIGHT] + [OFF] * 10

    def lit(**changes):
        return [index for index, byte in enumerate(leds(**changes).frame(paints)) if byte]

    assert lit(leds=12) == [1, 3]
    assert lit(leds=12, order="rgb") == [0, 4]
    assert lit(leds=12, order="grbw") == [1, 4]
    assert lit(leds=12, order="rgb", offset=11) == [1, 33]
    assert lit(leds=12, order="rgb", offset=4, direction="ccw") == [10, 12]
    assert lit(leds=24, order="rgb", direction="ccw") == [0, 64, 67, 69]


@pytest.mark.parametrize("brightness", range(1, 9))
@pytest.mark.parametrize("count", [12, 24, 60])
@pytest.mark.parametrize("others", [OFF, WHITE + BRIGHT])
def test_no_two_paints_share_their_bytes_even_at_the_current_limit(brightness, count, others):
    ring = leds(leds=count, brightness=brightness)
    for level in (DIM, SOFT, BRIGHT):
        pixels = [ring.frame([hue * 4 + level] + [others] * 11)[:3] for hue in range(len(RGB))]
        assert len(set(pixels)) == len(RGB) and all(map(any, pixels))
    dim, soft, bright = ring.frame([RED + DIM, RED + SOFT, RED + BRIGHT] + [others] * 9)[
        1 :: count // 4
    ][:3]
    assert 2 * dim <= soft and 2 * soft <= bright
