"""The hint button and the review, in Chromium."""

from playwright.sync_api import expect

from host_tools import records
from tests.player.positions import LAST_TILE, record
from tools import browser

WINNABLE = (LAST_TILE, "set goods red 2fig; set goods yellow 2fig; set carts yellow 1")


def game_of(*parts):
    game = records.parse_record(record(*parts).encode())
    game.header.names = {"red": "<b>Ann</b>"}
    return game


def test_a_hint_comes_only_when_switched_on_and_asked_for(table, on_device):
    game = game_of(*WINNABLE)
    page = table(game)
    expect(page.locator("#hint")).to_be_hidden()
    page.click("#open-game")
    page.check("#offer-hints")
    page.reload()
    expect(page.locator("#hint")).to_have_text("Hint")
    page.click("#hint button")
    expect(page.locator("#hint")).to_contain_text("<b>Ann</b>: delivers 2 figs to 4 Santanyí")
    expect(page.locator("#hint")).to_contain_text("does not know the face-up orders")
    assert on_device().count == game.count
    page.click('[data-tap="slot:1"]')
    browser.wait_for_count(page, game.count + 1)
    expect(page.locator("#hint")).to_have_text("Hint")


def test_the_review_shows_the_missed_win_and_leads_to_its_position(table):
    game = game_of(*WINNABLE, "move 1; deliver 4 2fig")
    page = table(game)
    page.click("#result .open-analysis")
    expect(page.locator("#chances .series")).to_have_count(2)
    expect(page.locator("#moments li")).to_contain_text("Better, about 99%: <b>Ann</b>: delivers")
    page.click("#moments button")
    expect(page.locator("#slider")).to_have_value(str(game.count - 2))
    page.click("#moment .open-analysis")
    page.click("#moments button")
    page.click("#leave")
    page.click("#open-history")
    page.click("#games .open-analysis")
    expect(page.locator("#analysis")).to_contain_text("estimates")
