"""Hints and the review: what they work out, and how the commands tell it."""

import json

import pytest

from finca import rules
from finca.errors import Illegal
from finca.game import Game
from finca.notation import parse
from finca.player.review import is_turn
from finca.player.review_tiles import as_they_lay
from finca.player.table import Table
from host_tools import cli, records
from host_tools.advice.hint import hint, reason
from host_tools.advice.review import Review
from host_tools.language import words_for
from host_tools.page.model.timeline import Timeline
from tests.odd_positions import odd_game
from tests.player.positions import LAST_TILE, position, record
from tools.autoplay import as_tracker

WORDS = words_for({}, "en")
# Red could win at once, moves on, and loses to the same delivery.
BLUNDER = (
    LAST_TILE,
    "set goods red 2fig+17almond; set goods yellow 2fig; set carts yellow 1",
    "move 1; deliver 4 2fig",
)


def reviewed(game):
    review = Review(game, "normal")
    assert review.work(1000)
    return review.report(WORDS)


@pytest.mark.parametrize(
    ("setting", "turn", "told"),
    [
        (LAST_TILE + "set goods red 2fig", "deliver 4 2fig", "ends the game with a win"),
        (LAST_TILE + "set goods red 2fig; set tiles yellow 3fig", "deliver 4 2fig", "no way left"),
        (
            LAST_TILE + "set goods red 2fig; set stack 1 4; set tiles red 1lemon",
            "deliver 4 2fig",
            "It brings 7 points, and wins the finca tile lemon.",
        ),
        (
            "set tiles red 2fig 3fig 4crate 5crate 6crate; set goods red 1fig; set carts red 1",
            "deliver 4 1fig",
            "It brings 8 points, and completes a set for bonus tile 7.",
        ),
        ("set goods yellow 17orange", "move 3", "its refill takes 17 goods from the others"),
        ("reveal 4 2orange", "move 3", "2 oranges, and then your goods pay for the order in 4 S"),
        ("set carts yellow 4; set farmers red 6 6 6 6 6", "move 6", "must return their carts"),
    ],
)
def test_a_reason_names_what_the_turn_does(setting, turn, told):
    assert told in reason(position(setting), parse(turn), WORDS)


def test_a_hint_says_which_tiles_it_lacks():
    found = hint(position(LAST_TILE, "reveal 5 1fig; set goods red 2fig"), "normal", WORDS)
    assert (found["unknown_orders"], found["unknown_fincas"]) == (
        [6, 7, 8, 9, 10],
        [5, 6, 7, 8, 9, 10],
    )
    assert "regions 6, 7, 8, 9, 10" in found["lacks"][0]
    assert hint(Table(0).game.state, "easy", WORDS)["lacks"] == []


def test_the_tiles_worked_out_from_deliveries_are_those_that_lay_there():
    told = Timeline.of(Table(2, 3).finish(["easy"] * 3))
    turns = [at for at, action in enumerate(told.actions) if is_turn(action)]
    silent = Game(told.states[0].header)
    for at in turns:
        action, truth = told.actions[at], told.states[at]
        for stop in getattr(action, "stops", ()):
            stop.finca = truth.finca[stop.region - 1] * (truth.left[stop.region - 1] == 1)
        silent.play(action)
    line = Timeline.of(silent)
    end = line.states[-1]
    for at, guess in zip(turns, as_they_lay(line.states, line.actions), strict=False):
        truth = told.states[at]
        for region in range(10):
            assert guess.top[region] == truth.top[region] * (truth.left[region] > end.left[region])
            assert guess.finca[region] == truth.finca[region] * (end.left[region] == 0)


def test_a_corrected_stack_hides_what_lay_before():
    lines = "move 1; set stack 5 3; move 2; set goods red 1fig; set carts red 1; deliver 5 1fig"
    line = Timeline.of(records.parse_record(record(lines).encode()))
    tops = [state.top[4] for state in as_they_lay(line.states, line.actions)]
    assert tops[-7:] == ["", "", "1fig", "1fig", "1fig", "1fig", ""]


def test_the_review_finds_the_win_that_was_missed():
    report = reviewed(records.parse_record(record(*BLUNDER).encode()))
    (moment,) = report["moments"]
    assert (moment["turn"], moment["played"]["action"]) == (1, "move 1")
    assert moment["better"]["action"] == "deliver 4 2fig"
    assert moment["played"]["chance"] < 20 and moment["better"]["chance"] > 95
    assert report["players"][0]["chances"] == [50, moment["played"]["chance"], 0]
    assert report["highlights"] == [
        "Biggest harvest: Red, 2 goods in turn 1.",
        "Best delivery: Yellow, 2 points in turn 2.",
        "Goods lost to refills: Red 17, Yellow 0.",
    ]
    assert "estimates" in report["caveats"][0] and "5, 6, 7, 8, 9, 10" in report["caveats"][1]


def test_the_chances_of_a_whole_game_add_up_and_end_with_its_winner():
    table = Table(4, 3)
    table.game.header.options = {"fincas": 1}
    game = table.finish(["easy"] * 3)
    review = Review(game, "easy")
    assert not review.work(0) and review.progress[0] == 1
    review.work(1000)
    report = review.report(WORDS)
    rows = list(zip(*(player["chances"] for player in report["players"]), strict=True))
    assert len(rows) == review.progress[1] + 1 and all(98 <= sum(row) <= 102 for row in rows)
    assert sorted(rows[-1]) == [0, 0, 100]
    assert len(report["caveats"]) == 1
    states = Timeline.of(game).states
    for moment in report["moments"]:
        rules.apply(states[moment["step"] - 1], parse(moment["better"]["action"]))


def test_odd_games_can_be_reviewed_and_get_hints():
    for seed in range(40):
        game = odd_game(seed)
        if game.state.tracker or game.state.phase == "over":
            continue
        for _ in range(3):
            if game.state.phase != "over":
                game.play(hint(game.state, "easy", WORDS)["action"])
        if game.state.phase != "over":
            game.play("end")
        assert sum(player["chances"][-1] for player in reviewed(game)["players"]) >= 99


def test_only_referee_games_are_advised_on(recorded):
    tracker = as_tracker(recorded(2))
    for ask in (lambda: Review(tracker), lambda: hint(tracker.state, "easy", WORDS)):
        with pytest.raises(Illegal, match="advice_referee"):
            ask()


@pytest.fixture
def run(tmp_path, capsys):
    def command(name, text, *options):
        (tmp_path / "game.finca").write_text(text)
        status = cli.main([name, str(tmp_path / "game.finca"), "--language", "en", *options])
        return status, *capsys.readouterr()

    return command


def test_the_hint_command(run):
    text = record(*BLUNDER[:2])
    assert run("hint", text)[1].splitlines()[:2] == [
        "Red: delivers 2 figs to 4 Santanyí  [deliver 4 2fig]",
        "It ends the game with a win.",
    ]
    found = json.loads(run("hint", text, "--json", "--level", "easy")[1])
    assert (found["player"], found["level"], found["action"]) == ("red", "easy", "deliver 4 2fig")
    assert run("hint", record(*BLUNDER)) == (1, "", "finca: The game is over.\n")


def test_the_review_command(run):
    text = record(*BLUNDER).replace("collector 10", "collector 10\nname red \x1b[2JAnn")
    status, out, _ = run("review", text)
    assert status == 0 and "\x1b" not in out
    assert "%   0%  \\x1b[2JAnn" in out and "Better, about 99%:" in out
    assert json.loads(run("review", text, "--json")[1])["moments"][0]["colour"] == "red"
    assert "Schätzungen" in run("review", text, "--language", "de")[1]
    status, _, error = run("review", record(*BLUNDER[:2]))
    assert status == 1 and "not over yet" in error
