import errno
import os
import socket
import types

import pytest
import serial
from serial.tools import list_ports

from host_tools.device import ports
from host_tools.errors import Failure, LinkLost


def windows_error(name, error):
    """As pyserial's serialwin32.py words it."""
    return serial.SerialException(f"could not open port {name!r}: {error!r}")


def posix_error(code):
    return serial.SerialException(code, f"could not open port: {os.strerror(code)}")


@pytest.mark.parametrize(
    ("name", "error", "told"),
    [
        ("COM7", windows_error("COM7", PermissionError(13, "Zugriff verweigert")), "COM7 is busy"),
        ("COM12", windows_error("COM12", FileNotFoundError(2, "")), "there is no port COM12"),
        ("/dev/cu.usbmodem1101", posix_error(errno.EBUSY), "is busy"),
        ("/dev/cu.usbmodem1101", posix_error(errno.ENOENT), "there is no port"),
        ("/dev/ttyACM99", posix_error(errno.EACCES), "join the dialout (or uucp) group"),
    ],
)
def test_each_systems_errors_get_their_remedy(name, error, told):
    assert told in ports.why_not(name, error)


def test_the_group_to_join_is_the_ports_own(tmp_path, monkeypatch):
    monkeypatch.setattr("grp.getgrgid", lambda _: types.SimpleNamespace(gr_name="plugdev"))
    assert "join the plugdev group" in ports.why_not(str(tmp_path), posix_error(errno.EACCES))


def test_picos_are_found_by_usb_id_under_any_name(monkeypatch):
    ids = {
        "COM3": ports.PICO_USB_ID,
        "/dev/cu.usbmodem1101": ports.PICO_USB_ID,
        "/dev/ttyACM0": (0x2341, 0x0043),
        "/dev/ttyS0": (None, None),
    }
    listed = [types.SimpleNamespace(device=name, vid=v, pid=p) for name, (v, p) in ids.items()]
    monkeypatch.setattr(list_ports, "comports", lambda: listed)
    assert ports.picos() == ["/dev/cu.usbmodem1101", "COM3"]


def test_a_terminal_carries_bytes_is_exclusive_and_can_be_lost():
    far, near = os.openpty()
    stream = ports.SerialStream(os.ttyname(near))
    stream.write(b"ping\n")
    assert os.read(far, 16) == b"ping\n"
    with pytest.raises(LinkLost, match="is busy"):
        ports.SerialStream(stream.name)
    os.close(far)
    os.close(near)
    with pytest.raises(LinkLost, match="check the cable"):
        stream.read()
    stream.close()


def test_what_is_no_port_is_told_in_words(tmp_path):
    (tmp_path / "game.finca").write_text("finca 1\n")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for name, told in {
            str(tmp_path / "absent"): "there is no port",
            str(tmp_path / "game.finca"): "cannot use",
            "sockit://x": "not a port name",
            f"socket://127.0.0.1:{unused.getsockname()[1]}": "start `finca sim`",
        }.items():
            with pytest.raises(Failure, match=told):
                ports.SerialStream(name)
    assert (tmp_path / "game.finca").read_text() == "finca 1\n"


def test_a_sims_address_without_its_scheme_gets_the_right_one():
    for name in ("8471", "127.0.0.1:8471"):
        assert ports.why_not(name, OSError()).endswith("--port socket://127.0.0.1:8471")
