"""Every menu that some game leads to: its screens, its rule, and its look on the ring."""

import itertools

import pytest

from companion.menus import faceplate
from companion.menus.navigator import skip_forced
from companion.ring.colours import BRIGHT
from companion.screen import hints
from tools import tour

from .screens import NAMES, check


def every_menu(rig):
    """Opens each kind of menu in turn."""
    seen = set()
    for game in tour.other_games():
        game.header.names = dict(zip(game.header.players, NAMES, strict=False))
        rig.load(game)
        navigator = rig.app.navigator
        for way in tour.ways(rig, seen):
            navigator.home()
            for index in way:
                menu = navigator.menu()
                if index < 0:
                    navigator.press("back")
                else:
                    navigator.offer(skip_forced(menu.pick(menu.options[index % len(menu.options)])))
            yield navigator.menu()


def beats(scene, slot):
    """A slot's flashes in black and white: how long it is bright, then not, and so on."""
    film = [scene(tick)[slot - 1] & 3 == BRIGHT for tick in range(60)]
    return tuple(len(list(run)) for _, run in itertools.groupby(film))


def test_every_choice_shows_all_its_text_and_finds_its_rule(rig):
    ruled = set()
    for menu in every_menu(rig):
        for cursor in range(len(menu.options)):
            menu.cursor = cursor
            check(rig)
            if hints.screens(menu, rig.app.prompt()):
                ruled.add(menu.question)
    assert len(ruled) > 15


def test_fixed_menus_and_the_island_differ_even_without_their_colours(rig):
    fixed = [question for question, _, _ in faceplate.FACEPLATE]
    wanted, rhythms = {*fixed, "island", "collector_in", "drought_in"}, {}
    for menu in every_menu(rig):
        if menu.question in wanted:
            # Not the collector's own region, which stays bright.
            others = (rig.game.state.collector, "belongings")
            option = [each for each in menu.options if each not in others][-1]
            rhythms[menu.question] = beats(menu.scene(option), menu.place(option)[0])
    assert wanted - rhythms.keys() <= {"screen_lost", "no_cart"}
    assert len(set(rhythms.values())) == len(rhythms)


@pytest.mark.parametrize("sign", [faceplate.rhythm, lambda name: faceplate.lookup(name)[0]])
def test_no_two_fixed_menus_share_a_rhythm_or_a_hue(sign):
    signs = [sign(question) for question, _, _ in faceplate.FACEPLATE]
    assert len(set(signs)) == len(signs)
