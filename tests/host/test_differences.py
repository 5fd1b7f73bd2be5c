from finca import rules
from finca.game import Game
from host_tools.page.model import differences
from host_tools.wording import words_in
from tools.browser import sample


def test_a_mended_placing_says_which_farmer_and_goods_to_change():
    games = [Game(sample(2).header) for _ in range(2)]
    mill = games[0].header.mill
    for game, good in zip(games, ("fig", "grape"), strict=True):
        game.play(f"place {mill.index(good) + 1}")
    farmers, goods = differences.by_hand(words_in(), games[0].state, games[1].state)
    assert "Red" in farmers and str(mill.index("grape") + 1) in farmers and "1 grape" in goods
    assert differences.by_hand(words_in(), games[0].state, games[0].state) == []


def test_the_changes_lead_from_one_position_to_the_other():
    state, goal = sample(3, 60).state, sample(3, 63).state
    for change in list(differences._changes(state, goal)):
        state = rules.apply(state, change)
    assert state.digest() == goal.digest()
