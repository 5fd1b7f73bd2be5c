"""Input past a limit is refused in words under a cap on memory; below it, cost follows the size."""

import json
import sys
import tracemalloc
from pathlib import Path

import pytest

from finca.game import MAX_ACTIONS
from host_tools import records
from host_tools.device import transfer
from host_tools.errors import Failure
from host_tools.records import MAX_FILE
from tools.autoplay import long_game

HEADER = """\
finca 1
players red blue
mill fig grape collector lemon grape orange lemon wild fig olive almond almond
collector 7
"""
LONGEST = HEADER + "set collector 1\n" * MAX_ACTIONS
MEMORY_CAP = 32 << 20

PAST_A_LIMIT = {
    "line": (HEADER + "#" * 513, "5: a line is longer than 512 bytes"),
    "line in bytes": (HEADER + "# " + "ж" * 256, "5: a line is longer than 512 bytes"),
    "one endless line": (HEADER + "x " * 500_000, "5: a line is longer than 512 bytes"),
    "file": (HEADER + "\n" * MAX_FILE, "1: the file is larger than 1048576 bytes"),
    "no record": ("\n" * (MAX_FILE - 1) + "x", "1: not a game record"),
    "actions": (LONGEST + "undo\n" * 150_000, "2005: A game holds 2000 actions"),
    "after the end": (LONGEST + "end\nundo\n", "2006: A game holds 2000 actions"),
    "name": (HEADER + "name red " + "x" * 41, "5: a name is one line of up to 40"),
    "number": (HEADER + "place " + "9" * 500, "5: '9+...' is not a number"),
}


def peak(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused_under_a_cap_on_memory(limit):
    content, cause = PAST_A_LIMIT[limit]

    def refuse():
        with pytest.raises(Failure, match=f"^f:{cause}"):
            records.parse_record(content.encode(), "f")

    assert peak(refuse) < MEMORY_CAP


def test_a_huge_file_is_not_read_to_its_end(tmp_path):
    path = tmp_path / "film.finca"
    with path.open("wb") as file:
        file.truncate(4 * MEMORY_CAP)
    assert peak(lambda: pytest.raises(Failure, records.load, path).match("larger")) < 2 * MAX_FILE


def test_a_file_at_every_limit_is_read():
    content = (LONGEST + "end\n" + ("#" * 512 + "\n") * 2100).encode()[:MAX_FILE]
    assert len(content) == MAX_FILE
    assert records.parse_record(content).count == MAX_ACTIONS + 1


def test_the_longest_game_on_the_device_can_only_be_ended(rig):
    transfer.push(rig.client(), records.parse_record(LONGEST.encode()))
    assert "can only be ended" in rig.type("undo")
    assert "[ok 2001: end]" in rig.type("end")
    rig.reboot()
    assert rig.game.record().endswith("\nend\n")


def test_the_device_refuses_input_past_a_limit_under_a_cap_on_its_heap(micropython, tmp_path):
    script = Path(__file__).parent.parent / "micropython" / "overload.py"
    seen = json.loads(micropython("-X", "heapsize=700K", script, tmp_path))
    assert "longer than 512 bytes" in seen["endless_line"]
    assert seen["endless_push"] == ["too_long", MAX_ACTIONS]
    assert seen["json"] == ["json", "json", "expect"]
    assert not list(tmp_path.glob("games/*"))


def test_work_and_memory_grow_no_faster_than_the_game():
    def cost(actions):
        data, calls = long_game(1, actions).record().encode(), []
        sys.setprofile(lambda frame, event, _: event == "call" and calls.append(None))
        try:
            records.parse_record(data)
        finally:
            sys.setprofile(None)
        return len(calls), peak(lambda: records.parse_record(data))

    (calls, memory), (more_calls, more_memory) = cost(150), cost(1500)
    assert more_calls < 12 * calls
    assert more_memory < 10 * memory
