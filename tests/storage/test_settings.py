import pytest

from companion.storage import settings
from companion.supervisor import power_on
from finca.errors import Refusal
from host_tools.errors import Refused
from host_tools.wording import explain

CLEAN = "format = 1\nleds = 12\nlanguage = ru\nregion_3 = Порт #1 = да\n"
MEANT = settings.defaults() | {"leds": "12", "language": "ru", "region_3": "Порт #1 = да"}

AS_SAVED = {
    "clean": CLEAN.encode(),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "no final newline": CLEAN.rstrip().encode(),
    "no format": CLEAN.replace("format = 1\n", "").encode(),
    "capitals": CLEAN.replace("language = ru", "LANGUAGE = RU").encode(),
    "spaces": CLEAN.replace("leds = 12\n", "\n\t leds\xa0=12 \n\n").encode(),
    "comments": "# кольцо\n".encode("cp1251") + CLEAN.replace("12", "12  # small").encode(),
}
UNWORKABLE = {
    b"pin_ok = 10": "GP10 is given two jobs",
    b"pin_ring = 25": "not on the Pico's header",
    b"pin_ring = 99": "pin_ring: '99' is not a number",
    b"pin_sda = 7": "not SDA and SCL",
    b"leds = 25": "leds: '25' is not one of",
    b"leds = 12\noffset = 12": "beyond a ring of 12",
    b"language = xx": "language: 'xx'",
    b"brightnes = 3": "did you mean 'brightness'",
    b"leds = 12\nleds = 24": "given twice",
    b"leds": "missing after 'leds'",
    b"region_1 = " + b"x" * 17: "up to 16 characters",
    "region_1 = Порт".encode("cp1251"): "not UTF-8",
    CLEAN.encode("utf-16"): "not UTF-8",
    b"#" * 5000: "larger than 4096 bytes",
}


@pytest.mark.parametrize("variant", AS_SAVED)
def test_settings_as_editors_save_them(variant):
    assert settings.parse(AS_SAVED[variant]) == MEANT


@pytest.mark.parametrize("data", UNWORKABLE, ids=range(len(UNWORKABLE)))
def test_settings_that_cannot_work_give_the_defaults_and_a_notice(disk, playing, data):
    with pytest.raises(Refusal) as raised:
        settings.parse(data)
    assert UNWORKABLE[data] in explain(raised.value)
    (disk.flash / settings.FILE).write_bytes(data)
    playing.reboot()
    assert playing.app.session.settings == settings.defaults()
    assert "settings cannot work" in playing.text()
    assert (playing.game.count, disk.files()[settings.FILE]) == (20, data)
    playing.client().request("configure", "leds", 24)
    playing.reboot()
    assert not playing.app.session.warnings


def test_what_is_configured_is_what_a_restart_finds(rig):
    reply = rig.client().pairs("configure", "region_1", " a\xa0=#b\ufeff ", "pin_ring", "GP2")
    rig.reboot()
    assert rig.app.session.settings == reply
    assert (reply["region_1"], reply["pin_ring"]) == ("a =#b", "2")


@pytest.mark.parametrize("restarts", [0, 2])
@pytest.mark.parametrize("rest", [b"leds = 12", b"[ring]\n\xff", b"x = y\n" * 2000], ids=range(3))
def test_newer_format_of_settings_is_refused_and_left_untouched(disk, rig, rest, restarts):
    newer = b"format = 2\n" + rest
    (disk.flash / settings.FILE).write_bytes(newer)
    rig.app = power_on(rig.board, restarts)
    assert "newer_settings" in rig.app.session.warnings
    with pytest.raises(Refused, match="newer firmware"):
        rig.client().request("configure", "brightness", 1)
    assert disk.files() == {settings.FILE: newer}


def test_a_change_while_on_plain_settings_keeps_the_stored_ones(disk, rig):
    (disk.flash / settings.FILE).write_text(CLEAN, encoding="utf-8")
    rig.app = power_on(rig.board, restarts=2)
    assert rig.app.session.settings == settings.defaults()
    assert "settings" in rig.app.session.warnings
    rig.client().request("configure", "brightness", 1)
    # The same as the running value, which is how a stored one that does harm is taken back.
    rig.client().request("configure", "leds", 24)
    assert rig.app.session.settings == settings.defaults() | {"brightness": "1"}
    rig.reboot()
    assert rig.app.session.settings == MEANT | {"brightness": "1", "leds": "24"}
