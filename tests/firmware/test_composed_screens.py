"""The screens of whole games, in every language and with ten-letter names, show all their text."""

import re

import pytest

from companion.screen import prompt, raster
from companion.text.phrasebook import languages
from companion.text.words import Words
from finca.pieces import GOODS
from tools import autoplay, routes

NAMES = ("Maximilian", "Александра", "Wilhelmina", "Константин", "Bartholomä")
WORDS = [Words({"language": language}) for language in languages()]
ICON = "[\ue000-\ue03f]"


def squeezed(texts):
    return "".join(texts).replace(" ", "")


def pages(session, navigator):
    first = prompt.compose(session, navigator, 0)
    return [first, *(prompt.compose(session, navigator, page) for page in range(1, first.pages))]


def tells_chores(page):
    """Chores come first, and the title and the choice below them."""
    return page.cursor == raster.ROWS - 1


def texts(page):
    return page.rows[:-2] if tells_chores(page) else page.rows[page.cursor + 1 :]


def check(rig):
    """The current screen in every language, saved and not."""
    session, navigator = rig.app.session, rig.app.navigator
    own, menu = session.words, navigator.menu()
    for session.words in WORDS:
        shown = pages(session, navigator)
        rows = [row for page in shown for row in page.rows]
        assert max(map(raster.width, rows)) < raster.WIDTH, rows
        assert not re.search(rf"[{{|}}]|\.\.\.|{ICON}\d", "\n".join(rows)), rows
        below = squeezed(row for page in shown for row in texts(page))
        for text in navigator.notices() or menu.detail(menu.option()):
            assert squeezed(text) in below, rows
        asking = [page for page in shown if not tells_chores(page)]
        rest = [row for page in asking for row in texts(page)]
        label = squeezed([asking[0].rows[asking[0].cursor], *rest])
        assert label.startswith(squeezed(menu.label(menu.option()))), rows
        session.warnings.add("unsaved")
        for page in pages(session, navigator):
            title = page.rows[-2 if tells_chores(page) else 0]
            assert title.endswith(session.words.say("not_saved")), page.rows
            assert raster.width(title) < raster.WIDTH, page.rows
        session.warnings.remove("unsaved")
    session.words = own


@pytest.mark.parametrize(
    ("players", "tracker"), [(2, False), (3, False), (4, False), (5, False), (3, True)]
)
def test_every_screen_of_a_whole_game_and_of_its_undo(rig, recorded, players, tracker):
    game = autoplay.as_tracker(recorded(players)) if tracker else recorded(players)
    game.header.names = dict(zip(game.header.players, NAMES, strict=False))
    rig.load(game, actions=False)
    navigator = rig.app.navigator
    for depth in range(game.depth):
        for button in [*routes.route(navigator, game.line_at(depth)), "back", "back"]:
            navigator.press(button)
            check(rig)
    assert rig.game.digest() == game.digest()


def test_long_text_takes_turns_under_a_page_number(table):
    rig = table()
    rig.app.navigator.notify("last", "one two three four five six seven " * 3 + "x" * 30)
    rig.app.redraw()
    first = rig.app.prompt().rows
    rig.wait(3100)
    second = rig.app.prompt().rows
    assert (first[0][-3:], second[0][-3:]) == ("1/2", "2/2")
    assert "x" * 30 in squeezed(second)
    check(rig)


def test_a_ten_letter_name_leaves_room_for_not_saved(table):
    rig = table()
    rig.app.session.rename("red", "Maximilian")
    rig.app.session.warnings.add("unsaved")
    rig.app.redraw()
    assert rig.app.prompt().rows[0] == "Maximilian  NOT SAVED"


def test_a_hand_too_large_for_its_row_takes_turns(table):
    rig = table("set goods red " + "+".join(f"12{good}" for good in GOODS))
    hand = " ".join(page.rows[1] for page in pages(rig.app.session, rig.app.navigator))
    assert re.findall(rf"(\d+){ICON}", hand) == ["12"] * 6
