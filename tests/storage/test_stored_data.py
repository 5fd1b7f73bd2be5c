"""What version 1 of each format stored. These fixtures are never made again: a new format adds its own."""

import shutil
import zlib
from pathlib import Path

import pytest

from host_tools import records
from host_tools.device import transfer
from host_tools.history.archive import Archive
from tools.rig import Rig

FIXTURES = Path(__file__).parent.parent / "fixtures"
CHOSEN = {"leds": "12", "language": "ru", "good": "fish", "pin_ring": "2", "region_1": "Порт"}


def contents(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def copy(tmp_path):
    return lambda name: shutil.copytree(FIXTURES / name, tmp_path / name)


@pytest.mark.parametrize(
    ("name", "checksum"),
    [
        ("flash-1", 0x020FF482),
        ("history-1", 0x3DB589FD),
        ("flash-2", 0x3D7C4D05),
        ("history-2", 0xC776F4A0),
    ],
)
def test_the_fixtures_are_as_they_were_stored(name, checksum):
    assert zlib.crc32(repr(sorted(contents(FIXTURES / name).items())).encode()) == checksum


def test_flash_of_format_1_resumes_unchanged_and_plays_on(copy):
    rig = Rig(copy("flash-1"))
    session, game = rig.app.session, rig.game
    assert (session.warnings, session.game_id()) == (set(), "6b7f300e")
    assert CHOSEN.items() <= session.settings.items()
    assert (game.count, game.depth, game.state.colour()) == (43, 39, "green")
    assert game.header.names == {"red": "Анна", "yellow": "José"}
    assert (game.header.date, game.header.number("goods")) == ("2026-03-14", 20)
    assert contents(rig.flash) == contents(FIXTURES / "flash-1")
    assert "[ok 44: redo]" in rig.type("redo")
    rig.reboot()
    assert (rig.game.depth, rig.game.last()) == (40, "move 9")


def test_flash_of_format_1_gives_its_earlier_games(copy):
    client = Rig(copy("flash-1")).client()
    found = [
        (kept.finished, kept.damaged, records.parse_record(record.encode()).count)
        for kept in transfer.kept_games(client)
        for record in [transfer.kept_record(client, kept)]
    ]
    assert found == [(True, False, 84), (False, True, 19), (False, False, 19), (False, False, 43)]


def test_flash_of_format_1_resumes_under_micropython(copy, micropython):
    script = f"""
from fake_pico import Pico
Pico.root = {str(copy("flash-1")) + "/"!r}
session = Pico().session
game = session.game
print(game.count, game.header.names["red"], session.settings["region_1"], len(session.warnings))
"""
    assert micropython("-c", script) == "43 Анна Порт 0\n"


def test_history_of_format_1_is_listed(copy):
    listing = Archive(copy("history-1")).listing()
    assert listing.problems == []
    assert [(e.date, e.finished, [seat.score for seat in e.seats]) for e in listing.entries] == [
        ("2026-03-14", True, [40, 56]),
        ("2026-03-21", True, [30, 41, 41]),
        ("2026-03-28", False, [None] * 4),
    ]
    assert [seat.name for seat in listing.entries[0].seats] == ["Анна", "José"]


def test_flash_of_format_2_resumes_unchanged_and_gives_its_earlier_games(copy):
    rig = Rig(copy("flash-2"))
    state = rig.game.state
    assert (rig.app.session.warnings, state.header.mode, state.collector) == (set(), "island", 8)
    assert (state.tiles, rig.game.undone()) == (((), (), ("drought",)), "set unused blue none")
    client = rig.client()
    risen, seated, _ = [
        records.parse_record(transfer.kept_record(client, kept).encode())
        for kept in transfer.kept_games(client)
    ]
    assert (risen.state.totals, risen.state.goods_left) == ((40, 40), (2, 5))
    assert (seated.header.computers, seated.state.left[4]) == ({"green": "hard"}, 3)
    assert contents(rig.flash) == contents(FIXTURES / "flash-2")


def test_history_of_format_2_is_listed(copy):
    listing = Archive(copy("history-2")).listing()
    assert listing.problems == []
    assert [
        (e.date, [seat.rank for seat in e.seats] if e.scored else None) for e in listing.entries
    ] == [
        ("2026-04-04", [2, 1]),
        ("2026-04-11", None),
        ("2026-04-18", None),
    ]
