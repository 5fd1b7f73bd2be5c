"""One person against the computer, on the page."""

import pytest
from playwright.sync_api import expect

from finca import player, seats
from finca.actions import Reveal
from finca.notation import parse
from finca.player.table import Table
from finca.state import OVER
from tests.browser.tapping import tap, taps_for
from tools import browser
from tools.seat_presses import seated, wanted


@pytest.mark.parametrize("size", [browser.LAPTOP, browser.PHONE])
def test_set_up_gives_a_seat_to_the_computer(device, serve, visit, on_device, size):
    page = visit(serve(board=device).url, size)
    page.click("#ways-in .primary")
    page.select_option('[name="computer 2"]', "hard")
    page.click("#setup .primary")
    expect(page.locator("#question")).to_contain_text("Which order lies face up in 1 Alcúdia?")
    expect(page.locator("#players")).to_contain_text("Computer, hard")
    assert on_device().header.computers == {"green": "hard"}
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_whole_game_against_hard_with_an_undo(table, on_device):
    board = Table(2)
    game = seated(board, yellow="hard")
    page, undone = table(game), False
    while game.state.phase != OVER:
        action = wanted(board, game.state)
        if isinstance(action, Reveal):
            page.click(f'[data-tap="{"finca" if action.finca else "tile"}:{action.tile}"]')
        elif action:
            tap(page, *taps_for(game.state, action)[0])
        else:
            expect(page.locator("#steps li").first).to_be_visible()
            expect(page.locator("#question")).to_contain_text("Computer, hard")
            page.click('[data-tap="computer"]')
        browser.wait_for_count(page, game.count + 1)
        line = on_device().lines[game.count]
        if not action and game.count < 40:
            assert line == str(player.choose(game.state, "hard", seats.seed(game)))
        game.play(line)
        if not isinstance(action, Reveal):
            board.play(parse(line))
        if not action and not undone:
            undone = True
            page.click("#undo")
            browser.wait_for_count(page, game.count + 2)
            assert on_device().state.turn == 0 and on_device().depth == game.depth - 2
            for step, name in enumerate(["undo", "undo", "redo", "redo"]):
                game.play(name)
                if step > 1:
                    page.click("#redo")
                    browser.wait_for_count(page, game.count)
    expect(page.locator("#result")).to_contain_text("winner")
    assert on_device().record() == game.record()
