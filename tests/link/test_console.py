"""The serial line as a person, an echoing port or an idle host uses it."""

import pytest

from companion.link.lines import OUTBOX
from finca.notation import SETTABLE, VERBS
from host_tools.device.replica import Mirror
from host_tools.errors import Refused


@pytest.mark.parametrize("ending", [b"\n", b"\r", b"\r\n", b"\n\r", b"\r\0"])
@pytest.mark.parametrize("pace", ["pasted", "key by key"])
def test_typing_by_hand_with_any_line_ending(rig, game, ending, pace):
    rig.load(game, actions=False)
    lines = game.lines if pace == "pasted" else game.lines[:6]
    typed, heard = b"".join(line.upper().encode() + ending for line in lines), ""
    for keys in [typed] if pace == "pasted" else [bytes([key]) for key in typed]:
        heard += rig.type(keys)
        rig.wait(2000, 2000)
    assert [row for row in heard.split("\r\n") if row.startswith(("[ok", "[refused"))] == [
        f"[ok {number}: {line}]" for number, line in enumerate(lines, 1)
    ]


def test_a_pasted_list_gets_every_answer_over_a_slow_wire(playing):
    write = playing.cable.write
    playing.cable.write = lambda data: write(data[:32])
    heard = playing.type(b"help\nstate\nundo\nredo\nnonsense\n" * 20)
    assert (heard.count("[ok"), heard.count("[refused"), heard.count("[mill")) == (40, 20, 20)


@pytest.mark.parametrize(
    "typed",
    [b"undx\x08o", b"undx\x7fo", "гт\x7f\x7f\x7fundo".encode(), b"end\x15undo", b"undo # x"],
)
def test_typing_can_be_corrected(playing, typed):
    assert "[ok 21: undo]" in playing.type(typed + b"\r")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (b"move 7", "has no farmer on 7"),
        (b"mvoe 4", "'mvoe' is not one of"),
        (b"press", "missing after"),
        (b"\xff\xfe", "not UTF-8"),
        (b"undo # a|b", "garbled"),
        (b"\x1b[Aundo", "'?[aundo'"),
        (b"undo" + b" " * 600, "longer than 512"),
        ("ж".encode() * 5000, "longer than 512"),
    ],
    ids=range(8),
)
def test_a_refused_line_gets_its_reason_and_the_next_one_works(playing, typed, cause):
    assert cause in playing.type(typed + b"\r")
    assert "[ok 21: undo]" in playing.type("undo")


def test_help_names_every_action(rig):
    words = rig.type("help").replace("[", " ").replace("]", " ").split()
    assert set(VERBS) <= set(words)
    assert "No game yet" in rig.type("state")


def test_a_name_cannot_drive_the_terminal(playing):
    for colour in ("red", "yellow"):
        playing.app.session.rename(colour, "\x1b[2J\x9b")
    heard = playing.type("press next") + playing.type("move 7")
    assert "?[2J?" in heard and "\x1b" not in heard and "\x9b" not in heard


def test_modem_probes_change_nothing_and_do_not_unseat_the_host(playing):
    client = playing.client()
    client.hello()
    playing.type(b"AT\rAT+GCAP\r\n~\x00x\xf0~\rATI\r+++")
    playing.press("back ok")
    client.poll()
    assert [event[2:4] for event in client.events] == [["21", "undo"]]
    client.hello()


def everything_printed(rig):
    printed = "".join(map(rig.type, ["help", "state", "undo", "redo", "press next", "undo x", "x"]))
    rig.client().hello()
    rig.press("back ok")
    return printed.encode() + rig.heard()


def test_echo_of_whole_lines_is_ignored_and_does_not_run_away(playing):
    printed = everything_printed(playing)
    assert b"<!|act|" in printed
    assert playing.type(printed) == ""
    assert playing.game.count == 23


def test_echo_of_half_lines_is_never_a_command(playing):
    printed = everything_printed(playing)
    for line in printed.splitlines(keepends=True):
        for at in range(1, len(line)):
            # The second form is what a terminal that shows control characters sends back.
            for half in (line[:at] + b"\n", line[at:], line[at:].replace(b"\r", b"^M")):
                playing.type(playing.type(half).encode())
    assert playing.game.count == 23
    assert playing.app.navigator.at_rest()


@pytest.mark.parametrize("half", [b">a1|do|0123", b"[ok 3: mo", b"<!|act|"])
def test_host_killed_mid_line_does_not_keep_the_next_one_out(playing, half):
    playing.type(half)
    playing.client().hello()
    playing.type(half)
    playing.wait(2000)
    assert "[ok 21" in playing.type("undo")


def test_host_that_never_reads_slows_no_press_and_catches_up_later(playing):
    mirror, client = Mirror(), playing.client()
    mirror.sync(client)
    playing.cable.room = 256
    for _ in range(60):
        playing.cable.to_device += b"help\n"
        playing.press("back ok ok")  # undo, then redo
    assert (playing.game.count, len(playing.cable.to_host)) == (140, 256)
    assert not playing.app.step()
    playing.cable.room = None
    playing.settle()
    assert len(playing.cable.to_host) <= 256 + OUTBOX
    mirror.sync(client)
    assert mirror.game.record() == playing.game.record()


@pytest.mark.parametrize("flood", [b"x", b"state\n", b">a|b\n"])
def test_buttons_never_wait_for_a_host_that_floods_the_line(playing, flood):
    playing.cable.to_device += flood * 10_000
    for _ in range(50):
        playing.app.step()
    cursor = playing.menu.cursor
    playing.board.set_button("next", True)
    playing.app.step()
    assert playing.menu.cursor != cursor
    assert playing.cable.to_device


def test_a_host_stands_in_for_the_screen_only_while_it_asks_for_the_view(playing):
    playing.board.panel.plugged = False
    playing.reboot()
    client = playing.client()
    client.request("view")
    assert playing.app.session.has_display
    for _ in range(12):
        playing.wait(1000, 500)
        client.request("status")
    assert not playing.app.session.has_display


EVERY_KIND = """
    reveal 4 2fig; reveal 4 none; reveal 9 finca crate; set farmers red 1 1 2 3 4
    set goods red 2fig; set carts red 1; set tiles red 1fig; set fincas red fig+lemon; set bonus red none
    set unused red gust; set stack 2 3; set collector 2; set turn yellow; set score red 12
    set left 2 2; set tiles yellow none; set drought red 3; set scores red 3, yellow none
    mend 1 none; undo; redo; set mode tracker; end
"""


def test_every_kind_of_action_survives_a_reboot_and_a_reconnect(rig, game):
    extra = [line.strip() for line in EVERY_KIND.strip().replace("\n", ";").split(";")]
    lines = game.lines[:-1] + extra
    assert {line.split()[0] for line in lines} == set(VERBS)
    assert {line.split()[1] for line in lines if line.startswith("set")} == set(SETTABLE)
    rig.load(game, actions=False)
    mirror = Mirror()
    for line in lines:
        assert f": {line}]" in rig.type(line)
        digest = rig.game.digest()
        rig.reboot()
        mirror.sync(rig.client())
        assert rig.game.digest() == mirror.game.digest() == digest
    assert mirror.game.lines == lines


def test_a_view_for_which_there_is_no_memory_is_refused_without_a_restart(rig, monkeypatch):
    client = rig.client()
    client.request("view")

    def full():
        raise MemoryError

    monkeypatch.setattr(rig.app, "prompt", full)
    with pytest.raises(Refused) as refused:
        client.request("view")
    assert refused.value.code == "memory"
