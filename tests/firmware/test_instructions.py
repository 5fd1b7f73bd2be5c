"""A table that does what the device says stays in step with it."""

import re

import pytest

from companion.screen.prompt import compose
from finca.pieces import GOODS
from host_tools.page.model.timeline import Timeline
from host_tools.wording import words_in
from tools import autoplay, routes

PIECE = "(" + "|".join((*GOODS, "cart")) + ")"
# The questions at which the screen shows what a farmer would earn.
OF_A_FARMER = ("placing", "playing", "first_move", "second_move", "gust_to", "token")


def pages(rig):
    session, navigator = rig.app.session, rig.app.navigator
    count = compose(session, navigator, 0).pages
    return [compose(session, navigator, page) for page in range(count)]


def spelled(rig, rows):
    return rig.app.session.words.spell_icons(" ".join(rows))


def told(rig):
    """The instructions on the screen: all that stands above the name of the player on turn."""
    above = [page.rows[:4] for page in pages(rig) if page.cursor == 5]
    return spelled(rig, [row for rows in above for row in rows])


def typed(rig, line):
    """The serial line's answer, with its bracketed rows run together."""
    return " ".join(row.strip("[]") for row in rig.type(line).splitlines())


class Table:
    """Real pieces, moved by reading the screen. It knows no rule but that a delivery costs a cart."""

    def __init__(self, header):
        self.hands = {c.title(): dict.fromkeys((*GOODS, "cart"), 0) for c in header.players}
        self.supply = dict.fromkeys(GOODS, header.number("goods"))
        self.supply["cart"] = header.number("carts")
        self.heard = set()

    def take(self, name, piece, count):
        self.hands[name][piece] += count
        self.supply[piece] -= count
        assert min(self.hands[name][piece], self.supply[piece]) >= 0, (name, piece)

    def enter(self, rig, line):
        name, previews, payment = rig.game.state.colour().title(), [], ""
        for button in routes.route(rig.app.navigator, line):
            if button == "ok":
                own = [page for page in pages(rig) if page.cursor < 5]
                below = spelled(rig, [row for page in own for row in page.rows[page.cursor + 1 :]])
                if rig.menu.question == "take":
                    previews[-1] = below
                elif rig.menu.question in OF_A_FARMER and isinstance(rig.menu.option(), int):
                    previews.append(below)
                elif rig.menu.question == "deliver":
                    payment = spelled(rig, [rig.menu.label(rig.menu.option())])
            rig.press(button)
        if line.startswith("reveal"):
            return
        for count, piece in re.findall(r"(\d+) " + PIECE, payment):
            self.take(name, piece, -int(count))
        if line.startswith("deliver") and not line.startswith("deliver large"):
            self.take(name, "cart", -1)
        instructions = told(rig)
        if not instructions:
            for count, piece in re.findall(r"\+(\d+) " + PIECE, " ".join(previews)):
                self.take(name, piece, int(count))
        for sentence in instructions.split("."):
            self.obey(sentence.strip())

    def obey(self, sentence):
        if match := re.fullmatch(r"(Then )?(\w+) takes (\d.*)", sentence):
            self.heard.add("take after" if match[1] else "take before")
            for count, piece in re.findall(r"(\d+) " + PIECE, match[3]):
                self.take(match[2], piece, int(count))
        elif match := re.search(r"veryone returns (.*)", sentence):
            for piece in re.findall(PIECE, match[1]):
                self.heard.add("carts" if piece == "cart" else "refill")
                for name, hand in self.hands.items():
                    self.take(name, piece, -hand[piece])
        elif match := re.search(r"(\d) of each good go to the box", sentence):
            self.heard.add("drought")
            for good in GOODS:
                self.supply[good] -= int(match[1])
                assert self.supply[good] >= 0

    def holds_what(self, state):
        hands = [(*goods, carts) for goods, carts in zip(state.goods, state.carts, strict=True)]
        supply = [*map(state.supply, range(6)), state.free_carts()]
        mine = [tuple(hand.values()) for hand in self.hands.values()]
        return (mine, list(self.supply.values())) == (hands, supply)


def test_a_table_that_obeys_ends_whole_games_with_the_devices_hands_and_carts(rig):
    heard = set()
    for seed in range(2):
        # Few goods and carts, so that they often run out.
        game = autoplay.random_game(seed, 2 + 2 * seed, {"goods": 12, "carts": 3})
        rig.load(game, actions=False)
        table = Table(game.header)
        for line in game.lines:
            table.enter(rig, line)
            assert table.holds_what(rig.game.state), (seed, line)
        assert rig.game.state.phase == "over"
        heard |= table.heard
    assert heard == {"take before", "take after", "refill", "carts", "drought"}


@pytest.mark.parametrize(
    ("lines", "double", "text"),
    [
        (
            ("set farmers red 1 2 3 6 12", "set farmers blue 5 8 9 9 10", "set goods blue 17lemon"),
            "double 3, 6",
            "Red takes 1 lemon. Then everyone returns their lemons. Then Red takes 1 lemon + 1 cart.",
        ),
        (
            ("set carts blue 3",),
            "double 6, 12",
            "Red takes 2 lemons + 1 cart + 2 figs. Then everyone returns all carts. "
            "Then Red takes 1 cart.",
        ),
    ],
)
def test_a_refill_inside_a_double_is_told_in_order_everywhere(table, lines, double, text):
    rig = table(*lines)
    answer = typed(rig, double)
    assert told(rig) == text
    assert text in answer
    entry = Timeline.of(rig.game).log(words_in(), rig.game.depth)[0]
    assert (" ".join(entry["chores"]), entry["gains"]) == (text, "")


TEXT = "Refill: first everyone returns their lemons. Then Red takes 2 lemons + 1 cart."


@pytest.fixture
def refilled(table):
    rig = table("set goods blue 17lemon")
    rig.choose(6)
    return rig


def test_the_instructions_stand_above_the_next_players_name(refilled):
    rows = refilled.app.prompt().rows
    assert rows[0].startswith("Refill") and rows[4].startswith("Blue")


def test_the_instructions_stay_until_the_next_turn_is_entered(refilled):
    rig = refilled
    rig.wait(6100)
    assert "Your turn" in rig.text()
    rig.press("next")
    assert "Your turn" in rig.text()
    rig.wait(3100)
    assert rig.text().startswith("Refill")
    for meanwhile in (
        lambda: rig.press("back back"),
        lambda: rig.type("reveal 3 drought"),
        rig.reboot,
        lambda: rig.type("undo"),
    ):
        meanwhile()
        assert told(rig).endswith(TEXT)
        assert TEXT in typed(rig, "state")
    rig.type("move 4")
    assert told(rig) == "" and "Refill" not in rig.type("state")


def test_an_undo_or_another_game_withdraws_the_instructions(refilled, table):
    refilled.press("back ok")
    assert told(refilled) == ""
    refilled.press("ok")
    assert told(refilled) == TEXT
    assert told(table()) == ""


def test_each_drought_follows_its_own_refill(table):
    rig = table("set carts red 1", "set goods blue 17fig+15grape")
    rig.type("deliver 3 drought, 4 drought")
    box = "Drought, taken by Red: 2 of each good go to the box."
    assert told(rig) == (
        f"Refill: first everyone returns their figs. {box} Then everyone returns their grapes. {box}"
    )
    rig.press("back")
    assert "takes the drought from 3" in rig.text()
