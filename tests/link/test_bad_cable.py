"""A bad line, on the in-memory cable and the rig's clock. `pytest -s` shows the counts of faults."""

import itertools

import pytest

from companion.link import frames
from companion.link.requests import Requests
from companion.link.server import Link
from finca.notation import parse
from host_tools.device import transfer
from host_tools.device.replica import Mirror
from host_tools.errors import Failure


def noisy_evening(rig, game, other, fault):
    """A push, then a game that host and table play in turn. Each action must count exactly once."""
    rig.cable.fault = fault
    mirror, client = Mirror(), rig.client()
    client.hello()
    transfer.push(client, other)
    assert rig.game.record() == other.record()
    rig.load(game, actions=False)
    mirror.sync(client)
    lines = [*game.lines[:40], "undo", "undo", "redo", "redo", *game.lines[40:]]
    for count, line in enumerate(lines):
        if count % 3:
            mirror.play(client, line, mirror.game_id, count)
        else:
            rig.app.play(parse(line))
            client.poll()
            while client.events:
                mirror.take(client.events.popleft())
        assert rig.game.count == count + 1
    mirror.sync(client)
    assert mirror.game.lines == lines
    rig.reboot()
    assert rig.game.record() == mirror.game.record()


@pytest.mark.parametrize("seed", range(10))
def test_dropped_doubled_and_garbled_bytes_leave_the_mirror_equal(rig, game, recorded, noise, seed):
    fault = noise(seed, every=250)
    noisy_evening(rig, game, recorded(3), fault)
    print("link faults:", fault.count)
    assert fault.count > 100


def test_every_line_sent_twice_applies_no_action_twice(rig, game, recorded):
    noisy_evening(rig, game, recorded(3), lambda data: bytes(data) * 2)


def test_the_duplicate_check_broken_on_purpose_is_caught(rig, game, recorded, monkeypatch):
    sort = Link._sort

    def serve_every_copy(link, line, now):
        link._answered = (b"", b"")
        return sort(link, line, now)

    monkeypatch.setattr(Link, "_sort", serve_every_copy)
    with pytest.raises(Failure, match="push again"):
        test_every_line_sent_twice_applies_no_action_twice(rig, game, recorded)


def restart_before_the_answer(rig, verb):
    """Once: the device carries the request out, and loses power before a byte of its answer leaves."""
    write = rig.cable.write

    def dying(data):
        if verb in asked:
            asked.clear()
            rig.cable.write, rig.cable.fault = write, bytes
            rig.app.step = lambda: rig.reboot()
            return len(data)
        return write(data)

    asked = []
    rig.cable.fault = lambda data: asked.extend(data.decode().split("|")[1:2]) or data
    rig.cable.write = dying


def test_restart_between_a_request_and_its_repeat_applies_it_once(playing):
    mirror, client, before = Mirror(), playing.client(), playing.app
    mirror.sync(client)
    restart_before_the_answer(playing, "do")
    mirror.play(client, "UNDO", mirror.game_id, 20)
    assert playing.app is not before
    assert (playing.game.count, mirror.game.count) == (21, 21)


def test_the_count_check_broken_on_purpose_is_caught(playing, monkeypatch):
    action = Requests._action
    monkeypatch.setattr(
        Requests,
        "_action",
        lambda self, game, _, line: action(self, game, str(playing.game.count), line),
    )
    with pytest.raises(AssertionError):
        test_restart_between_a_request_and_its_repeat_applies_it_once(playing)
    assert playing.game.count == 22


def test_restart_between_a_commit_and_its_repeat_is_a_push_that_worked(playing, recorded):
    before = playing.app
    restart_before_the_answer(playing, "commit")
    transfer.push(playing.client(), recorded(3))
    assert playing.app is not before
    assert playing.game.record() == recorded(3).record()


def test_restart_between_a_press_and_its_repeat_presses_once(playing):
    client = playing.client()
    number = client.request("press", client.request("view")[0], "back")[0]
    restart_before_the_answer(playing, "press")
    with pytest.raises(Failure, match="moved on"):
        client.request("press", number, "ok")
    assert (playing.game.count, playing.game.depth) == (21, 19)


def test_a_request_that_another_host_got_in_before_is_stale(playing):
    mirror, client = Mirror(), playing.client()
    mirror.sync(client)
    playing.type("undo")
    with pytest.raises(Failure, match="moved on"):
        mirror.play(client, "undo", mirror.game_id, 20)
    assert (playing.game.count, mirror.game.count) == (21, 21)


def spoiled(frame):
    """Every way to spoil one byte, and every pair of places for a line to be cut or cleared."""
    for at, byte in enumerate(frame):
        for instead in (b"", b"\n", b"\r", b"\x15", b"\x08", b"#", b" ", bytes([byte ^ 32])):
            yield frame[:at] + instead + frame[at + 1 :]
        yield frame[: at + 1] + frame[at:]
        yield frame[:at] + b"\n"
        yield frame[at:]
    for first, second in itertools.combinations(range(1, len(frame)), 2):
        yield b"\n".join([frame[:first], frame[first + 1 : second], frame[second + 1 :]])


def test_no_piece_of_a_garbled_frame_reads_as_a_typed_action(playing):
    # It is stale, so even whole it must change nothing.
    frame = frames.CLEAR + frames.encode(
        b">", ["a1", "do", playing.app.session.game_id(), "3", "undo"]
    )
    client, tried = playing.client(), list(spoiled(frame))
    for data in tried:
        client.hello()
        playing.type(data)
        assert playing.game.count == 20, data
    print("link faults:", len(tried))


def test_a_device_that_starts_another_game_is_followed(playing, recorded):
    mirror, client = Mirror(), playing.client()
    mirror.sync(client)
    playing.load(recorded(4))
    client.poll()
    assert not mirror.take(client.events.popleft())
    mirror.sync(client)
    assert mirror.game.record() == recorded(4).record()


@pytest.mark.parametrize("change", ["new game", "restart without the unsaved"])
def test_a_device_that_changes_in_the_middle_of_a_catch_up(playing, disk, game, recorded, change):
    disk.error = 5 if change != "new game" else None
    for line in game.lines[20:40]:
        playing.type(line)
    mirror = Mirror()

    def interfere(copy):
        if copy.count == 24:
            mirror.on_action = lambda _: None
            playing.load(recorded(3)) if change == "new game" else playing.reboot()

    mirror.on_action = interfere
    mirror.sync(playing.client())
    assert mirror.game.record() == playing.game.record()
    assert mirror.game.count != 40


def test_a_device_that_stops_answering_is_reported_and_not_waited_for(playing, monkeypatch):
    monkeypatch.setenv("FINCA_PATIENCE", "5")
    playing.cable.fault = lambda data: b""
    with pytest.raises(Failure, match="does not answer"):
        playing.client().hello()


def test_an_endless_line_from_the_device_is_skipped(playing):
    playing.cable.to_host += b"<" + b"x" * (1 << 20)
    client = playing.client()
    client.hello()
    assert client.version
