import random
import re
from pathlib import Path

import pytest

from companion.text.phrasebook import languages, read_all
from finca import rules
from finca.actions import Delivery
from finca.errors import Illegal, Malformed
from finca.notation import parse
from host_tools import page
from host_tools.page.model import pad, taps
from host_tools.page.model.timeline import Timeline
from host_tools.wording import words_in
from tests.browser.tapping import taps_for
from tools import autoplay
from tools.browser import sample


def positions(game):
    return zip(Timeline.of(game).states, map(parse, game.lines), strict=False)


def parts(action):
    if isinstance(action, Delivery):
        return action.aid, sorted(map(str, action.stops))
    return str(action)


@pytest.mark.parametrize("tracker", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_every_action_of_a_game_can_be_tapped(seed, tracker):
    game = autoplay.random_game(seed)
    for state, action in positions(autoplay.as_tracker(game) if tracker else game):
        assert parts(taps_for(state, action)[1]) == parts(action)


@pytest.mark.parametrize("tracker", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_taps_ends_in_a_legal_action(seed, tracker):
    lot, game = random.Random(seed), autoplay.random_game(seed)
    words = words_in(languages()[seed % len(languages())])
    for state, _ in positions(autoplay.as_tracker(game) if tracker else game):
        for _ in range(3):
            made = []
            while isinstance(outcome := taps.follow(state, words, made), dict):
                ids = [choice["id"] for choice in outcome["choices"]]
                assert ids and len(set(ids)) == len(ids), made
                made.append(lot.choice(ids))
            assert rules.apply(state, parse(str(outcome))).header is state.header


def test_tiles_of_other_editions():
    game = sample(3, 12)
    for line in ("set goods red 4fig+2grape", "set carts red 1", "set stack 3 1"):
        game.play(line)
    line = "deliver 3 4fig+1grape finca fig+lemon"
    made, action = taps_for(game.state, parse(line))
    assert (str(action), made.count("other_tile")) == (line, 2)


@pytest.mark.parametrize(
    ("made", "line"),
    [
        ("top_tile region:2 tile:6mixed", "reveal 2 6mixed"),
        ("finca_tile region:2 finca:crate", "reveal 2 finca crate"),
        ("turn player:green", "set turn green"),
        ("farmers player:red slot:11 slot:2", "set farmers red 1 2 4 8"),
        ("carts player:yellow number:2", "set carts yellow 2"),
        ("collector region:9", "set collector 9"),
        ("goods player:red good:lemon number:0", "set goods red 1almond+1grape"),
        ("stack region:4 number:0", "set stack 4 0"),
        ("unused player:red gust", "set unused red double large less token"),
        ("mode mode", "set mode tracker"),
    ],
)
def test_corrections(made, line):
    assert str(taps.follow(sample(3, 12).state, words_in(), ["more", *made.split()])) == line


@pytest.mark.parametrize("made", [["slot:3"], ["slot:11", "slot:11"], [None], ["gust", {}]])
def test_a_tap_that_was_not_offered_is_refused(made):
    with pytest.raises(Illegal):
        taps.follow(sample(3, 12).state, words_in(), made)


def test_the_timeline_holds_only_the_actions_in_force():
    game = sample(3, 13)
    timeline = Timeline.of(game)
    for line in ("undo", "undo", "redo", "move 4"):
        game.play(line)
    assert timeline.follow(tuple(game.header.lines()), tuple(game.lines)) is timeline
    assert [entry["text"] for entry in timeline.log(words_in(), 13)[:2]] == [
        "Red: moves from 4",
        "Green: places on 12",
    ]
    assert timeline.states[-1].digest() == game.state.digest()


@pytest.mark.parametrize(
    "row", [{"tiles": "-1"}, {"fincas": "6+6"}, {"tiles": "300", "bonus": "7"}]
)
def test_the_score_pad_refuses_what_cannot_be(row):
    with pytest.raises(Malformed):
        pad.total(row)


@pytest.mark.parametrize("language", languages())
def test_each_language_has_every_text_that_the_page_names(language):
    files = [path for path in Path(page.__file__).parent.rglob("*.*") if path.suffix != ".pyc"]
    source = "".join(path.read_text("utf-8") for path in files)
    named = set(re.findall(r'"((?:page|ask|entry|about|name|no)\.\w+)"', source))
    assert len(named) > 100
    assert not named - set(read_all(language))
