from companion.screen import font, raster
from tools.rig import Rig


def drawn(rig):
    prompt = rig.app.prompt()
    return raster.paint(prompt.rows, prompt.cursor)


def test_each_letter_lands_on_its_row_pixel_for_pixel():
    for row, top in enumerate((0, 10, 21, 32, 43, 54)):
        pixels = raster.paint([""] * row + ["щ"] + [""] * (5 - row), -1)
        start = raster.glyph(ord("щ"))
        for x in range(128):
            column = sum(pixels[128 * page + x] << 8 * page for page in range(8))
            at = start + x - 1
            assert column == ((font.UPPER[at] | font.LOWER[at] << 8) << top if 1 <= x <= 6 else 0)


def test_the_cursor_inverts_exactly_its_own_row():
    texts = ["Щуgj \ue000\ue007 " * 3] * 6
    plain = raster.paint(texts, -1)
    for row, top in enumerate((0, 10, 21, 32, 43, 54)):
        lit = raster.paint(texts, row)
        for x in range(128):
            at = range(x, 1024, 128)
            assert sum((lit[i] ^ plain[i]) << 8 * (i // 128) for i in at) == 0x3FF << top


def test_a_character_that_the_font_lacks_is_a_question_mark():
    assert raster.paint(["a\x1b😀界\ue0ff"], -1) == raster.paint(["a????"], -1)


def test_the_released_way_of_drawing_gives_the_same_pixels():
    texts = ["Щуgj \ue000\ue007 " * 3] * 6
    rows = [raster.draw_row(row, text, row == 2) for row, text in enumerate(texts)]
    assert b"".join(raster.strip(rows, page) for page in range(8)) == raster.paint(texts, 2)


def test_the_panel_holds_the_prompt_after_every_press(table):
    rig = table()
    for button in ("next", "ok", "prev", "back", "back", "next"):
        rig.press(button)
        assert rig.board.panel.pixels == drawn(rig)


def test_a_screen_missing_at_boot_stops_nothing_and_is_found_later(tmp_path):
    rig = Rig(tmp_path, screen=False)
    rig.press("ok " * 9)
    assert rig.game.state.tracker
    rig.board.panel.plugged = True
    rig.wait(600)
    assert rig.board.panel.pixels == drawn(rig)


def test_a_screen_pulled_mid_game_offers_tracker_mode(table):
    rig = table()
    rig.board.panel.plugged = False
    rig.wait(700)
    assert (rig.menu.question, rig.menu.option()) == ("screen_lost", "go_on")
    rig.choose("mode", 6)
    assert rig.game.state.tracker and rig.game.last() == "move 6"


def test_the_offer_goes_when_the_screen_returns(table):
    rig = table()
    rig.choose(2)
    rig.board.panel.plugged = False
    rig.wait(700)
    rig.board.panel.pixels[:] = bytes(1024)
    rig.board.panel.plugged = True
    rig.wait(700)
    assert rig.menu.question == "take"
    assert rig.board.panel.pixels == drawn(rig)


def test_a_screen_that_lost_power_unnoticed_is_redrawn(table):
    rig = table()
    rig.board.panel.pixels[:] = bytes(1024)
    rig.wait(5000)
    assert rig.board.panel.pixels == drawn(rig)


def test_a_host_that_shows_the_prompt_stands_in_for_the_screen(tmp_path):
    rig = Rig(tmp_path, screen=False)
    rig.client().request("view")
    rig.choose(2, "red", "blue", "done")
    assert "referee" in rig.menu.options


def test_a_panel_that_only_takes_whole_pages_shows_the_same(table):
    class WholePages:
        pixels = bytearray(1024)

        def wake(self):
            pass

        def send(self, page, columns):
            self.pixels[128 * page : 128 * page + 128] = columns

    rig = table()
    rig.board.panel = WholePages()
    rig.reboot()
    rig.press("next ok next")
    assert rig.board.panel.pixels == drawn(rig)
