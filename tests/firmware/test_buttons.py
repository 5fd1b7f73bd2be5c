from companion.input.keys import REPEAT_AFTER_MS, REPEAT_EVERY_MS, STUCK_MS, Keys

PREV, NEXT, OK, BACK = range(4)


def held_for(keys, button, ms):
    presses = keys.poll([(0, button, True)], 0)
    return presses + [press for now in range(10, ms, 10) for press in keys.poll([], now)]


def test_bounce_on_both_edges_is_one_press():
    contacts = [(0, 1), (1, 0), (2, 1), (4, 0), (5, 1), (90, 0), (91, 1), (93, 0), (96, 1), (97, 0)]
    keys = Keys([])
    assert [p for ms, down in contacts for p in keys.poll([(ms, OK, bool(down))], ms)] == ["ok"]
    assert keys.poll([(140, OK, True)], 140) == ["ok"]


def test_taps_that_queued_up_all_count_in_order():
    edges = [
        (0, NEXT, True),
        (40, NEXT, False),
        (100, NEXT, True),
        (130, OK, True),
        (140, NEXT, False),
    ]
    assert Keys([]).poll(edges, 400) == ["next", "next", "ok"]


def test_prev_and_next_repeat_but_ok_and_back_do_not():
    ms = REPEAT_AFTER_MS + 3 * REPEAT_EVERY_MS + 20
    assert held_for(Keys([]), PREV, ms) == ["prev"] * 5
    assert held_for(Keys([]), NEXT, REPEAT_AFTER_MS) == ["next"]
    assert held_for(Keys([]), OK, ms) == ["ok"]
    assert held_for(Keys([]), BACK, ms) == ["back"]


def test_a_stuck_button_neither_runs_away_nor_blocks_the_others(table):
    rig = table()
    rig.board.set_button("next", True)
    rig.wait(STUCK_MS + 300)
    assert "Next seems stuck" in rig.text()
    option = rig.menu.option()
    rig.wait(60_000)
    assert rig.menu.option() == option
    rig.press("prev")
    assert rig.menu.option() != option


def test_a_button_that_is_down_at_the_start_is_no_press():
    keys = Keys([OK])
    assert keys.poll([(0, OK, True)], 0) == []
    assert keys.stuck == {OK}
    assert keys.poll([(50, OK, False), (200, OK, True)], 200) == ["ok"]


def test_another_button_ends_a_repeat():
    keys = Keys([])
    keys.poll([(0, NEXT, True), (100, OK, True), (150, OK, False)], 150)
    assert keys.poll([], 2000) == []
