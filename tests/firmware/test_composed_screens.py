"""The screens of whole games, in every language and with ten-letter names, show all their text."""

import re

import pytest

from finca.pieces import GOODS
from tools import autoplay, routes

from .screens import ICON, NAMES, check, pages, squeezed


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
