"""`turns` and `help set` at the serial line."""

import re

import pytest

from companion.link import lines, listing
from finca import notation, turns
from finca.game import Game
from tools import autoplay
from tools.browser import sample

BLANKS = {"GOOD": r"\w+", "REGION": r"\d+", "SLOT": r"\d+.*"}


def pattern(form):
    words = [BLANKS.get(word.rstrip(","), word.rstrip(",")) for word in form.split()]
    return ",? ".join(f"(?:{word})" for word in words)


@pytest.mark.parametrize("game", [sample(2), autoplay.as_tracker(sample(4))])
def test_the_list_is_the_legal_turns(game):
    played = Game(game.header)
    for number, line in enumerate(game.lines):
        played.play(line)
        if number % 6:
            continue
        rows = listing.legal_turns(played.state)
        forms = [form for row in rows for form in row.split("    ") if not form.endswith("...")]
        legal = [str(action) for action in turns.legal_actions(played.state)]
        for form in forms:
            assert any(re.fullmatch(pattern(form), action) for action in legal), form
        for action in legal:
            listed = any(re.fullmatch(pattern(form), action) for form in forms)
            assert listed or (action.startswith("deliver") and "..." in rows), action
        assert len("".join(rows)) < lines.OUTBOX * 0.8


def test_turns_is_answered_and_changes_nothing(rig):
    assert "No game yet" in rig.type("turns")
    rig.load(sample(2, 30))
    slot = rig.game.state.farmers[rig.game.state.turn][0]
    assert f"[move {slot}" in rig.type("turns") and rig.game.count == 30
    assert "turns:" in rig.type("help")


@pytest.mark.parametrize("asked", ["set", "help set"])
def test_every_form_of_set_is_told(rig, asked):
    assert set(re.findall(r"set (\w+)", rig.type(asked))) == set(notation.SETTABLE)
