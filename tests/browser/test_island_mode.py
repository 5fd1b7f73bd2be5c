"""Island mode, the outlook, the tie-break and a total entered by hand, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.tapping import tap
from tools import autoplay
from tools.browser import LAPTOP, PHONE, sample, wait_for_count


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_an_island_game_from_set_up_to_a_broken_tie(device, serve, visit, on_device, size):
    page = visit(serve(board=device).url, size)
    page.click("#ways-in .primary")
    page.uncheck("[name=module][value=drought]")
    page.check("[name=mode][value=island]")
    expect(page.locator("[name='blade 0']")).to_be_hidden()
    page.select_option("[name=collector]", "3")
    page.click("#setup .primary")
    expect(page.locator("#who")).to_have_text("Island mode")
    expect(page.locator("#mill")).to_be_hidden()
    page.get_by_role("img", name="3 Son Servera").click()
    expect(page.locator("#toast")).to_contain_text("any goods may pay")
    turns = [
        ["region:8"],
        ["drought_up", "region:4"],
        ["drought_taken", "player:yellow"],
        ["token", "player:red"],
        ["end", "end"],
    ]
    for count, taps in enumerate(turns, 1):
        tap(page, *taps)
        wait_for_count(page, count)
        if "drought_taken" in taps:
            expect(page.locator("#chores")).to_contain_text("2 of each good go to the box")
    page.fill("[data-key=red-tiles]", "30")
    page.fill("[data-key=yellow-tiles]", "28")
    page.click("#pad .primary")
    expect(page.locator("[data-key=red-left]")).to_be_focused()
    assert on_device().count == 5
    page.fill("[data-key=red-left]", "1")
    page.fill("[data-key=yellow-left]", "4")
    page.click("#pad .primary")
    expect(page.locator("#result h2")).to_have_text("Yellow wins with 30")
    expect(page.locator("#result")).to_contain_text("most goods left decide")
    assert on_device().record().splitlines() == [
        *("finca 2", "players red yellow", "modules drought bonus actions", "mode island"),
        *("collector 3", "set collector 8", "reveal 4 drought", "set drought yellow 4"),
        *("set unused red none", "end", "set scores red 30 left 1, yellow 30 left 4"),
    ]


def test_hidden_scores_stay_hidden_in_the_outlook_and_beside_a_frozen_total(table, on_device):
    game = sample(3, 80)
    game.play("set score red 217")
    page = table(game)
    page.click("#outlook summary")
    expect(page.locator("#outlook h3")).to_have_text(
        ["Next refill", "Until the end", "Finca tile", "Bonus set"]
    )
    expect(page.locator("#players")).to_contain_text("The referee counts")
    page.check("#hide-scores")
    expect(page.locator("#players .score").first).to_have_text("?*")
    shown = page.inner_text("#play")
    assert "217" not in shown and "referee counts" not in shown
    page.click(".overruled button")
    wait_for_count(page, game.count + 1)
    assert on_device().state.totals == (None, None, None)
    expect(page.locator(".overruled")).to_have_count(0)


def test_a_tracker_game_has_no_outlook(table):
    expect(table(autoplay.as_tracker(sample(2, 30))).locator("#outlook")).to_be_hidden()
