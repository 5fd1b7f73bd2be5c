"""The history's sheets, at laptop and phone size."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from host_tools.history.archive import Archive
from tools import autoplay
from tools.browser import LAPTOP, PHONE, sample, until

BOTH_SIZES = pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])


@pytest.fixture
def archive():
    """Ann has beaten Bo in a tracker game. Then, as Anne, she has lost to Cy but not to Bo."""
    archive = Archive()
    tracked = autoplay.as_tracker(sample(2, red="Ann", yellow="Bo"))
    for line in ("set score red 41", "set score yellow 40"):
        tracked.play(line)
    for game in (tracked, sample(3, red="Anne", yellow="Bo", green="Cy")):
        archive.keep(game.record())
    return archive


def results(archive):
    entries = archive.listing().entries
    return [[(seat.name, seat.score) for seat in entry.seats] for entry in entries]


def tap(page, selector):
    """Elsewhere than the last tap, or it would count as that one's second half."""
    page.click("#dialog-title")
    page.click(selector)


def fits(page):
    return page.evaluate(
        """[...document.querySelectorAll('dialog, dialog :is(li, form, .seat, .scroll)')]
        .every((node) => node.scrollWidth <= node.clientWidth)"""
    )


@BOTH_SIZES
def test_a_game_is_mended_deleted_and_restored(archive, table, size):
    page, before = table(sample(4, 0), size), results(archive)
    page.click("#open-history")
    page.dblclick("#games li:last-child .edit")
    assert fits(page)
    page.fill("[name='name red']", "Di")
    page.press("[name='name red']", "Enter")
    page.fill("[name=date]", "2020-05-06")
    page.fill("[name='total yellow']", "forty")
    page.click("#history-edit .primary")
    expect(page.locator("dialog .error")).to_contain_text("whole number")
    assert results(archive) == before
    page.fill("[name='total yellow']", "45")
    page.dblclick("#history-edit .primary")
    expect(page.locator("#games li:last-child .game-head")).to_have_text("2020-05-06Bo45winnerDi41")
    assert len(archive.trash.changes()) == 1
    tap(page, "#history-done button")
    expect(page.locator("#games li:last-child .game-head")).to_contain_text("Ann41winnerBo40")
    tap(page, "#games li:first-child .edit")
    page.dblclick("#delete-game")
    expect(page.locator("#games li")).to_have_count(1)
    tap(page, "#open-trash")
    expect(page.locator("#trash li").first).to_contain_text("Cy51winnerAnne50Bo45")
    assert fits(page)
    page.dblclick("#trash li:first-child .restore")
    expect(page.locator("#games li")).to_have_count(2)
    assert results(archive) == before


@BOTH_SIZES
def test_two_spellings_merge_and_have_one_record_against_the_others(archive, table, size):
    page = table(sample(4, 0), size)
    page.click("#open-history")
    page.click(".person:has-text('Anne')")
    page.fill("#history-rename input", "Ann")
    page.press("#history-rename input", "Enter")
    assert archive.trash.changes() == []
    page.dblclick("#history-rename .primary")
    expect(page.locator(".person")).to_have_text(["Cy", "Ann", "Bo"])
    tap(page, ".person:has-text('Ann')")
    expect(page.locator("dialog tbody tr")).to_have_text(["Bo2200", "Cy1001"])
    assert fits(page)
    page.go_back()
    with page.expect_download() as started:
        tap(page, "#csv-semicolons")
    assert Path(started.value.path()).read_text("utf-8-sig").count(';"Ann";') == 2
    page.go_back()
    expect(page.locator("dialog")).to_be_hidden()


def test_a_name_mended_in_the_history_reaches_the_table_and_the_next_set_up(
    archive, table, on_device
):
    page = table(sample(4, red="\u202eDi"))
    expect(page.locator("#result h2")).to_contain_text("Di wins")
    assert "\u202e" not in page.inner_text("body")
    until(lambda: len(results(archive)) == 3)
    page.click("#open-history")
    page.click("#games li:first-child .edit")
    page.fill("[name='name red']", "Ed")
    page.fill("[name='total red']", "99")
    page.click("#history-edit .primary")
    expect(page.locator("#games li").first).to_contain_text("Ed99*")
    expect(page.locator("#result h2")).to_have_text("Ed wins with 99")
    assert on_device().header.names == {"red": "Ed"}
    page.click("#close")
    page.click("#result [data-key=new]")
    offered = "(input) => [...input.list.options].map((option) => option.value)"
    expect(page.locator("#known-names option")).to_have_count(5)
    assert page.locator("[name='name 1']").evaluate(offered) == ["Ed", "Anne", "Bo", "Cy", "Ann"]
