import pytest

from companion.text.words import Words
from host_tools.device import ports, transfer
from host_tools.device.client import connect
from host_tools.install import bootsel, bundle, diagnosis, survey

pytest_plugins = ["tests.host.stand_in"]


@pytest.fixture
def doctor(run):
    """The exit status, and each subject's verdict and text."""

    def doctor(board, *flags):
        status, out, _ = run("doctor", "--port", board.url, *flags)
        rows = [line.split(None, 2) for line in out.splitlines() if not line.startswith(" ")]
        found = {subject: f"{verdict} {text}" for verdict, subject, text in rows}
        return status, found | {"all": out}

    return doctor


def test_the_virtual_device_is_well(device, doctor):
    status, found = doctor(device)
    assert status == 0 and all(line.startswith("ok ") for line in found["all"].splitlines())
    assert "virtual device" in found["python"]


def test_a_sound_pico_passes_every_check_and_has_its_game_afterwards(installed, recorded, doctor):
    with connect(installed.url) as client:
        transfer.push(client, recorded(2))
    before = installed.files()
    status, found = doctor(installed)
    subjects = "port python firmware screen buttons flash heap crash files"
    assert status == 0 and all(found[subject].startswith("ok ") for subject in subjects.split())
    assert installed.files() == before
    assert installed.app.session.game.digest() == recorded(2).digest()


def test_the_heap_of_a_pico_w_with_a_menu_open_is_enough(pico, firmware, doctor):
    pico.put(firmware)
    pico.board.heap = 23_000
    pico.reset()
    assert doctor(pico, "--no-restart")[1]["heap"].startswith("ok ")


def test_hardware_faults_name_their_pins(pico, firmware, doctor):
    pico.put(firmware | {"settings.txt": b"pin_ok = 20\n"})
    pico.board.panel.plugged, pico.board.heap = False, 9000
    pico.board.set_button("ok", True)
    pico.reset()
    status, found = doctor(pico, "--no-restart")
    assert (status, pico.commands) == (1, [])
    assert found["buttons"].startswith("FAIL ok (GP20) is stuck")
    assert found["screen"].startswith("note") and "SDA on GP4, SCL on GP5" in found["screen"]
    assert found["heap"].startswith("FAIL only 9 kB")


def test_the_other_parts_are_named_with_their_pins(pico, firmware, doctor):
    chosen = b"input = keypad\nscreen = sh1106\npin_buzzer = 15\nleds = 16\nrotat = 180\n"
    pico.put(firmware | {"settings.txt": chosen})
    pico.board.set_button("8", True)
    pico.reset()
    found = doctor(pico, "--no-restart")[1]
    assert found["keypad"].startswith("FAIL key 8 is stuck") and "GP8 and GP11" in found["keypad"]
    assert "SH1106" in found["screen"] and "16 LEDs" in found["ring"] and "GP15" in found["buzzer"]
    assert "line 5: 'rotat'" in found["all"] and "did you mean 'rotate'" in found["all"]


def test_an_unsaved_game_is_never_restarted(installed, doctor):
    installed.app.session.warnings.add("unsaved")
    status, found = doctor(installed)
    assert (status, installed.commands) == (1, [])
    assert "finca pull" in found["game"] and found["files"].startswith("note not checked")


def test_every_warning_of_the_firmware_has_a_finding(installed, doctor):
    warnings = {key[5:] for key in Words({}, host=True).texts if key.startswith("warn.")}
    sound = doctor(installed, "--no-restart")[1]["all"].splitlines()
    installed.app.session.warnings.update(warnings)
    lines = doctor(installed, "--no-restart")[1]["all"].splitlines()
    # A crash changes a line that is always there.
    assert len(lines) - len(sound) == len(warnings - {"crashed"})


@pytest.mark.parametrize(("recent", "verdict"), [(True, "FAIL"), (False, "note")])
def test_the_last_crash_is_quoted_safely(installed, doctor, recent, verdict):
    installed.put({"crash.txt": b"Traceback:\nKeyError: \x1b[2J\n"})
    if recent:
        installed.app.session.warnings.add("crashed")
    status, found = doctor(installed, "--no-restart")
    assert status == recent and found["crash"].startswith(verdict)
    assert "| KeyError: \\x1b[2J" in found["all"]


def test_missing_changed_and_stale_files_are_named(installed, doctor):
    (installed.flash / "finca" / "mill.mpy").unlink()
    installed.put({"board/usb.mpy": b"spoilt", "companion/app.py": b""})
    status, found = doctor(installed)
    told = "FAIL missing: finca/mill.mpy; changed: board/usb.mpy; stale: companion/app.py: run"
    assert status == 1 and found["files"].startswith(told)


def test_a_whole_install_of_another_build_is_not_called_damaged(installed, firmware, doctor):
    was = bundle.digest(firmware["finca/mill.mpy"]).encode()
    manifest = firmware[bundle.MANIFEST].replace(was, bundle.digest(b"older").encode())
    installed.put({"finca/mill.mpy": b"older", bundle.MANIFEST: manifest})
    status, found = doctor(installed)
    assert status == 0 and found["files"].startswith("note whole, but from another build")


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({}, "not installed"),
        ({"main.py": b"print('blink')"}, "not installed"),
        ({"main.py": survey.PLACEHOLDER}, "cut short"),
    ],
)
def test_a_board_without_the_firmware_is_sent_to_flash(pico, doctor, files, told):
    pico.put(files)
    status, found = doctor(pico)
    assert status == 1 and told in found["files"] and "finca flash" in found["files"]
    assert found["python"].startswith("ok MicroPython 1.25.0") and pico.files() == files


def test_an_old_micropython_is_named(pico, doctor):
    pico.version = "1.19.1"
    status, found = doctor(pico)
    assert status == 1 and "1.19.1" in found["python"] and "too old" in found["python"]


def test_a_firmware_that_gave_up_shows_its_crash_and_is_restarted(pico, firmware, doctor):
    pico.put(firmware | {"crash.txt": b"MemoryError: out of heap\n"})
    assert doctor(pico, "--no-restart")[1]["firmware"].startswith("FAIL does not answer")
    found = doctor(pico)[1]
    assert "| MemoryError: out of heap" in found["all"]
    assert "runs after a restart" in found["firmware"] and pico.app


def test_a_firmware_that_stays_silent_fails(pico, firmware, monkeypatch, doctor):
    monkeypatch.setenv("FINCA_PATIENCE", "1")
    pico.put(firmware)
    monkeypatch.setattr("tests.host.stand_in.power_on", lambda board: None)
    status, found = doctor(pico)
    assert status == 1 and "even after a restart" in found["firmware"]


def test_a_nearly_full_flash_fails():
    found = survey.Survey([], {}, {}, {}, block=4096, free_blocks=2)
    assert next(diagnosis.of_stopped(None, found)).verdict == diagnosis.FAIL


def test_no_device_is_one_finding_with_its_remedy(monkeypatch, tmp_path, run):
    monkeypatch.setattr(ports, "picos", list)
    monkeypatch.setattr(bootsel, "advice", str)
    assert run("doctor")[::2] == (1, f"finca: port: {ports.NO_DEVICE}\n")
    assert "there is no port" in run("doctor", "--port", tmp_path / "ttyACM0")[2]
