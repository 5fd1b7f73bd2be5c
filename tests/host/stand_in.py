"""A Pico without a chip, on a loopback socket, with a folder for its flash.

Its raw REPL hands code to MicroPython's unix port. After a reset it runs the companion if main.py is
the companion's, and otherwise stops at the prompt.
"""

import select
import socket
import subprocess
import threading

import pytest

from companion.supervisor import power_on
from host_tools import cli
from host_tools.install import bundle
from host_tools.virtual.board import VirtualBoard
from tools import get_micropython

_INTERPRETER = """
import os, sys, vfs
root, version, platform, bytecode = sys.argv[1:]
vfs.umount("/")
vfs.mount(vfs.VfsPosix(root), "/")

class implementation:
    name, _machine, _mpy = "micropython", "Stand-in with RP2040", int(bytecode)
    version = tuple(map(int, version.split(".")))

class Sys:
    pass

class Machine:
    mem32 = {}
    def reset():
        raise SystemExit

Sys.implementation, Sys.platform = implementation, platform
sys.modules["sys"], sys.modules["machine"] = Sys, Machine
scope = {}
while True:
    code = sys.stdin.buffer.read(int(sys.stdin.readline() or sys.exit()))
    try:
        exec(code, scope)
        print("\\x04\\x04", end="")
    except Exception as error:
        print("\\x04", end="")
        sys.print_exception(error)
        print("\\x04", end="")
"""
_RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n>"


class _Board(VirtualBoard):
    heap = 90_000

    def facts(self):
        known = {"python": "MicroPython 1.25.0", "machine": "Stand-in", "heap": str(self.heap)}
        return super().facts() | known


class StandIn:
    """`on_command` sees each command before it runs; returning True cuts the power instead."""

    def __init__(self, micropython, flash):
        self.flash = flash
        self.board = _Board(flash, [self])
        self.version, self.platform, self.bytecode = "1.25.0", "rp2", bundle.MPY_VERSION
        self.on_command = lambda code: False
        self.commands = []
        self.app = None
        self._micropython = micropython
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"
        self._client = self._python = None
        self._for_app = self._code = b""
        self._mode = "friendly"
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def put(self, files):
        for name, data in files.items():
            (self.flash / name).parent.mkdir(parents=True, exist_ok=True)
            (self.flash / name).write_bytes(data)

    def files(self):
        paths = [path for path in self.flash.rglob("*") if path.is_file()]
        return {path.relative_to(self.flash).as_posix(): path.read_bytes() for path in paths}

    def reset(self):
        self._hang_up()
        self._end_python()
        self._mode, self._code = "friendly", b""
        runs = b"supervise" in self.files().get("main.py", b"")
        self.app = power_on(self.board) if runs else None

    def close(self):
        self._stop.set()
        self._thread.join()
        self._hang_up()
        self._end_python()
        self._listener.close()

    def read(self):
        data, self._for_app = self._for_app, b""
        return data

    def write(self, data):
        try:
            if self._client:
                self._client.sendall(data)
        except OSError:
            self._hang_up()
        return len(data)

    def _serve(self):
        while not self._stop.is_set():
            if not self._client and select.select([self._listener], [], [], 0.005)[0]:
                self._client = self._listener.accept()[0]
                self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            elif self._client and select.select([self._client], [], [], 0.001)[0]:
                self._receive()
            if self.app:
                self.app.step()

    def _receive(self):
        try:
            data = self._client.recv(65536)
            if hasattr(socket, "TCP_QUICKACK"):  # or pyserial's next small write waits 40 ms
                self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
        except OSError:
            data = b""
        if not data:
            self._hang_up()
        for index in range(len(data)):
            if self._client:
                self._take(data[index : index + 1])

    def _take(self, byte):
        if self.app:
            self._for_app += byte
            if byte == b"\x03":
                self.app, self._for_app = None, b""
        elif byte == b"\x01" and self._code == b"\x05A":
            self._code = b""
            self.write(b"R\x01\xff\xff")  # raw paste, with a window larger than any command
        elif byte in b"\x01\x02\x03":
            self._code = b""
            self._mode = {b"\x01": "raw", b"\x02": "friendly"}.get(byte, self._mode)
            self.write(_RAW_BANNER if byte == b"\x01" else b"")
        elif self._mode == "friendly":
            self.write(byte)
        elif byte != b"\x04":
            self._code += byte
        elif self._code:
            self._execute()
        else:
            self._end_python()
            self.write(b"OK\r\nMPY: soft reboot\r\n" + _RAW_BANNER)

    def _execute(self):
        code, self._code = self._code, b""
        self.commands.append(code)
        if self.on_command(code):
            self.reset()
            return
        self.write(b"\x04")
        identity = map(str, (self.flash, self.version, self.platform, self.bytecode))
        python = self._python = self._python or subprocess.Popen(
            [self._micropython, "-c", _INTERPRETER, *identity],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        python.stdin.write(b"%d\n%s" % (len(code), code))
        python.stdin.flush()
        output = b""
        while output.count(b"\x04") < 2:
            if not (more := python.stdout.read1()):
                self.reset()
                return
            output += more
        self.write(output + b">")

    def _hang_up(self):
        if self._client:
            self._client.close()
        self._client = None

    def _end_python(self):
        if self._python:
            self._python.communicate()
        self._python = None


@pytest.fixture(scope="session")
def firmware():
    return bundle.files()


@pytest.fixture
def pico(micropython, firmware, tmp_path, monkeypatch):
    """Bare MicroPython. `micropython` is asked for so that the test skips without it."""
    monkeypatch.setattr(bundle, "files", lambda: dict(firmware))
    (tmp_path / "pico").mkdir()
    board = StandIn(get_micropython.find(), tmp_path / "pico")
    yield board
    board.close()


@pytest.fixture
def installed(pico, firmware):
    pico.put(firmware)
    pico.reset()
    return pico


@pytest.fixture
def run(capsys):
    """Runs `finca` in this process, and returns its status, its output and its one line of error."""

    def run(*args):
        status = cli.main(list(map(str, args)))
        out, err = capsys.readouterr()
        assert len(err.splitlines()) == status, err
        return status, out, err

    return run
