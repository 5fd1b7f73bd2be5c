"""pyserial on a real pseudo-terminal and on a socket, against the virtual device's own thread."""

import queue
import socket

import pytest
import serial

from host_tools.device import ports, transfer
from host_tools.device.client import connect
from host_tools.device.follower import Follower
from host_tools.device.replica import Mirror
from host_tools.errors import LinkLost
from host_tools.records import parse_record


def first(game, count):
    return parse_record("\n".join(game.header.lines() + game.lines[:count]).encode())


def on_device(device):
    with connect(device.url) as client:
        mirror = Mirror()
        mirror.sync(client)
    return mirror.game.record()


def raw(device):
    return socket.create_connection(("127.0.0.1", int(device.url.rsplit(":", 1)[1])), timeout=120)


@pytest.mark.parametrize("echo", [False, True])
def test_bad_line_and_echo_leave_the_mirror_equal(device, plug, game, noise, echo):
    relay, mirror = plug(), Mirror()
    relay.fault, relay.echo = noise(1, every=400), echo
    with connect(relay.port) as client:
        transfer.push(client, first(game, 30))
        mirror.sync(client)
        for count in range(30, game.count):
            mirror.play(client, game.lines[count], mirror.game_id, count)
    assert mirror.game.record() == on_device(device) == game.record()
    print("link faults:", relay.fault.count)
    assert relay.fault.count > 20


def test_probes_half_lines_and_an_endless_line_do_not_keep_a_host_out(device, plug, game):
    relay = plug()
    with connect(relay.port) as client:
        transfer.push(client, game)
    for junk in (b"AT\r\nATI\r", b"x" * 100_000, b"\x15>a1|do|0", b"und"):
        with serial.serial_for_url(relay.port) as port:
            port.write(junk)
        with connect(relay.port) as client:
            assert client.request("status")[2] == game.digest()


def test_typing_by_hand_in_a_serial_terminal(plug, game):
    relay = plug()
    with connect(relay.port) as client:
        transfer.push(client, first(game, 11))
    with serial.serial_for_url(relay.port, timeout=120) as port:
        port.write(b"Move 2\r")
        assert port.read_until(b"[turn: yellow").endswith(b"[ok 12: move 2]\r\n[turn: yellow")


@pytest.mark.parametrize("after", [60, 1000, 3000])
def test_unplug_in_the_middle_of_a_push_leaves_the_game(device, plug, game, recorded, after):
    relay = plug()
    with connect(relay.port) as client:
        transfer.push(client, game)
        relay.unplug_after = after
        remedy = "running sim" if "://" in relay.port else "check the cable"
        with pytest.raises(LinkLost, match=remedy):
            transfer.push(client, recorded(5))
    assert on_device(device) == game.record()
    with connect(plug().port) as client:
        transfer.push(client, recorded(5))
    assert on_device(device) == recorded(5).record()


def test_unplug_play_on_and_return_under_another_port_name(device, plug, game, monkeypatch):
    before, after = plug(), plug()
    on_usb = [before.port]
    monkeypatch.setattr(ports, "picos", lambda: list(on_usb))
    snapshots = queue.SimpleQueue()
    follower = Follower(lambda: connect(None), snapshots.put)

    def wait_for(connection, count):
        while True:
            snapshot = snapshots.get(timeout=120)
            if (snapshot.connection, len(snapshot.lines)) == (connection, count):
                return snapshot

    with connect(device.url) as table:
        transfer.push(table, first(game, 20))
        follower.start()
        game_id = wait_for("live", 20).game_id
        on_usb.clear()
        before.unplug()
        wait_for("lost", 20)
        for count in range(20, 40):
            table.request("do", game_id, count, game.lines[count])
    on_usb.append(after.port)
    assert wait_for("live", 40).record() == first(game, 40).record()
    follower.stop()


def test_host_killed_mid_line_on_the_socket_does_not_keep_the_next_one_out(device):
    for half in (b">a1|do|0", b">a1|do|broken\n", b"hel") * 3:
        with raw(device) as killed:
            killed.sendall(half)
        with raw(device) as person, person.makefile("rb") as answers:
            person.sendall(b"state\n")
            assert b"No game yet" in answers.readline()


def test_a_client_that_stops_sending_still_gets_its_answers(device):
    with raw(device) as piped, piped.makefile("rb") as answers:
        piped.sendall(b"help\n" * 3)
        piped.shutdown(socket.SHUT_WR)
        assert answers.read().count(b"reveal REGION") == 3


def test_host_that_never_reads_the_socket_holds_up_no_other(device, game):
    with raw(device) as deaf:
        deaf.sendall(b"help\n" * 3000)
        with connect(device.url) as client:
            transfer.push(client, game)
    assert on_device(device) == game.record()
