import random

import pytest

from finca.game import Game
from host_tools import records
from host_tools.device import transfer
from tools.autoplay import long_game


def kept(rig):
    return transfer.kept_games(rig.client())


def test_a_game_with_names_and_a_date_resumes_whole(rig, game):
    game.header.names, game.header.date = {"red": "Анна", "yellow": "+1 # x"}, "2026-03-14"
    rig.load(game)
    rig.reboot()
    assert rig.game.record() == game.record()
    assert not rig.app.session.warnings


def test_names_can_change_before_and_after_the_first_action(rig, game):
    rig.load(game, actions=False)
    client, game_id = rig.client(), rig.app.session.game_id()
    for colour, name in (("red", "A"), ("red", "B"), ("yellow", "C")):
        client.request("name", game_id, colour, name)
    rig.type(game.lines[0])
    client.request("name", game_id, "yellow", "")
    rig.reboot()
    assert (rig.game.header.names, rig.game.count) == ({"red": "B"}, 1)
    pulled = transfer.kept_record(client, kept(rig)[-1])
    assert records.parse_record(pulled.encode()).record() == rig.game.record()


def test_undo_reads_back_from_flash_to_any_depth(rig):
    game = long_game(1, 300)
    rig.load(game)
    rig.reboot()
    while game.depth:
        game.play("undo")
        rig.type("undo")
        assert rig.game.digest() == game.digest()


def test_damaged_journal_gives_the_game_up_to_that_line_a_notice_and_the_original(
    disk, playing, game
):
    [journal] = disk.journals()
    damaged = journal.read_bytes().replace(b"token red 5", b"token red 6")
    journal.write_bytes(damaged)
    playing.reboot()

    sound = game.lines[: game.lines.index("token red 5")]
    assert playing.game.record().splitlines()[6:] == sound
    assert "damaged" in playing.text()
    original = kept(playing)[0]
    assert original.damaged and disk.files()[original.name] == damaged
    pulled = transfer.kept_record(playing.client(), original)
    assert "\n# damaged: token red 6\n# move 6\n" in pulled
    assert pulled.count("damaged") == 1
    assert records.parse_record(pulled.encode()).lines == sound


def test_damaged_journal_is_noticed_at_each_start_until_the_table_plays_on(disk, playing):
    [journal] = disk.journals()
    journal.write_bytes(journal.read_bytes()[:-3])
    for _ in range(2):
        playing.reboot()
        assert playing.app.session.warnings == {"damaged"}
    assert len(disk.journals()) == 2
    playing.type("undo")
    playing.reboot()
    assert (playing.app.session.warnings, playing.game.count) == (set(), 20)


def damages(data, lot):
    """A bit flipped; a line dropped, doubled or moved; a tail erased, zeroed or torn."""
    lines = data.splitlines(keepends=True)
    for _ in range(12):
        at, line = lot.randrange(17, len(data)), lot.randrange(1, len(lines) - 1)
        yield data[:at] + bytes([data[at] ^ 1 << lot.randrange(8)]) + data[at + 1 :]
        yield b"".join(lines[:line] + lines[line + 1 :])
        yield b"".join(lines[: line + 1] + lines[line:])
        yield b"".join([*lines[:line], lines[line + 1], lines[line], *lines[line + 2 :]])
        yield data[:at] + lot.choice([b"\xff", b"\0"]) * 2000
        yield data[:at].removesuffix(b"\n")
    yield from (b"", lot.randbytes(3000))


def test_damaged_journal_of_any_kind_is_never_misread(disk, playing, game):
    [journal] = disk.journals()
    for damaged in damages(journal.read_bytes(), random.Random(1)):
        for path in disk.journals():
            path.unlink()
        journal.write_bytes(damaged)
        playing.reboot()
        session = playing.app.session
        assert session.warnings == {"damaged"}
        assert damaged in disk.files().values()
        pulled = transfer.kept_record(playing.client(), kept(playing)[0])
        if session.game:
            assert game.record().startswith(session.game.record())
            assert records.parse_record(pulled.encode()).digest() == session.game.digest()


def test_damaged_journal_on_a_failing_flash_still_plays(disk, playing):
    [journal] = disk.journals()
    journal.write_bytes(journal.read_bytes()[:-3])
    disk.error = 5
    playing.reboot()
    assert playing.app.session.warnings == {"damaged", "unsaved"}
    disk.error = None
    playing.type("undo")
    digest = playing.game.digest()
    playing.reboot()
    assert playing.game.digest() == digest


@pytest.mark.parametrize("name", ["notes.txt", "000009.log", "999999-00000000.new"])
def test_strange_files_among_the_games_are_left_alone(disk, playing, name):
    (disk.flash / "games" / name).write_text("mine")
    playing.reboot()
    assert playing.game.count == 20
    assert disk.files()[name] == b"mine"


def test_newer_format_of_a_game_is_refused_and_left_untouched(disk, playing, game):
    [journal] = disk.journals()
    newer = b"finca-journal 2\n\xff\0whatever comes"
    journal.write_bytes(newer)
    playing.reboot()
    assert playing.app.session.game is None
    assert "newer firmware" in playing.text()
    for _ in range(45):
        playing.app.session.start(game.header)
        playing.app.session.save()
    disk.room = 0
    playing.type(game.lines[0])
    assert journal.read_bytes() == newer
    assert len(disk.journals()) == 2


def test_lines_are_found_again_in_a_journal_of_several_times_64_kb(rig, recorded):
    game = Game(recorded(2).header)
    for number in range(400):
        game.play(f"set tiles red {1 + number % 6}fig" + " 3almond+2grape" * 30)
    rig.load(game)
    rig.reboot()
    assert len(game.record()) > 2 << 16
    assert rig.game.record() == game.record()
