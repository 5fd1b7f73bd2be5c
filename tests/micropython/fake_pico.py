"""The firmware on MicroPython's unix port, with real littlefs on a NOR flash made of memory."""

import os
import random

import vfs

from companion.link import frames
from companion.supervisor import power_on
from finca.record import Reader

BLOCK = 4096
ERASED = b"\xff" * BLOCK
ROOT = "/flash"
_HERE = __file__[: __file__.rindex("/")]


class Flash:
    """`log` has each program and erase as (block, content before, content after, first byte, end)."""

    def __init__(self, blocks, logging=True):
        self.blocks = blocks
        self.log = [] if logging else None
        self.erases = 0

    def readblocks(self, block, buffer, offset):
        buffer[:] = memoryview(self.blocks[block])[offset : offset + len(buffer)]

    def writeblocks(self, block, buffer, offset):
        before, end = self.blocks[block], offset + len(buffer)
        data = bytes(buffer)
        if before[offset:end] != ERASED[offset:end]:
            # Programming can only clear bits.
            data = bytes([byte & before[offset + index] for index, byte in enumerate(data)])
        self._change(block, before[:offset] + data + before[end:], offset, end)

    def ioctl(self, operation, argument):
        if operation == 6:
            self.erases += 1
            self._change(argument, ERASED, 0, BLOCK)
        return {4: len(self.blocks), 5: BLOCK}.get(operation, 0)

    def _change(self, block, after, start, end):
        if self.log is not None:
            self.log.append((block, self.blocks[block], after, start, end))
        self.blocks[block] = after


def formatted(blocks, logging=True):
    flash = Flash([ERASED] * blocks, False)
    vfs.VfsLfs2.mkfs(flash, progsize=256)
    return Flash(flash.blocks, logging)


def mount(flash):
    """Raises where a Pico would silently reformat."""
    try:
        vfs.umount(ROOT)
    except OSError:
        pass
    vfs.mount(vfs.VfsLfs2(flash, progsize=256), ROOT)


class Pico:
    """The hardware, its own serial wire and its own screen, and the host at the other end."""

    root = ROOT + "/"
    dimmed = False

    def __init__(self, flash=None):
        if flash:
            mount(flash)
        self.flash = flash
        self.wires = [self]
        self.panel = self
        self.answered_at = None
        self._ms = 0
        self._tickets = 0
        self._unread = self._heard = b""
        self.app = power_on(self)
        self.session = self.app.session

    def settle(self):
        while self.app.step():
            pass

    def type(self, line):
        """The device's answer. `answered_at` counts the flash operations before its first byte."""
        self.settle()
        self._ms += 1000
        self._unread, self._heard, self.answered_at = line + b"\n", b"", None
        self.settle()
        return self._heard

    def request(self, *fields):
        self._tickets += 1
        frame = frames.encode(frames.FROM_HOST, [str(self._tickets)] + [str(f) for f in fields])
        return frames.decode(frames.FROM_DEVICE, self.type(frame).split(b"\n")[0])[1:]

    def ask(self, *fields):
        reply = self.request(*fields)
        assert reply[0] == "ok", (fields, reply)
        return reply[1:]

    def upload(self, game):
        """All of a push but its commit, whose fields are returned."""
        lines = game.record().split("\n")[:-1]
        self.ask("begin", "t")
        for sent in range(0, len(lines), 4):
            self.ask("add", "t", sent, *lines[sent : sent + 4])
        return "commit", "t", len(lines), game.digest()

    def start(self, header):
        """What the set-up's last press does."""
        self.session.start(header)
        self.session.save()
        self.app.game_changed()

    def read(self):
        data, self._unread = self._unread[:32], self._unread[32:]
        return data

    def write(self, data):
        if self.answered_at is None and self.flash and self.flash.log is not None:
            self.answered_at = len(self.flash.log)
        self._heard += data
        return len(data)

    def wake(self):
        """The screen takes everything."""

    def now(self):
        return self._ms

    def held(self):
        return []

    def random(self, below):
        return random.randrange(below)

    def _nothing(self, *_):
        """No pins, ring or watchdog."""

    edges = held
    configure = light = feed = collect = send = _nothing


def recorded(players, *header_lines):
    """One of the four whole games, with more lines in its header."""
    with open("%s/../games/%d-players.finca" % (_HERE, players)) as file:
        reader = Reader()
        for line in file:
            reader.feed(line.rstrip())
            if line.startswith("players"):
                for extra in header_lines:
                    reader.feed(extra)
    return reader.game()


def fill():
    """Take up every free block with files that are no games."""
    try:
        for number in range(len(os.listdir(ROOT)), 1000):
            with open("%s/other%d" % (ROOT, number), "wb") as file:
                file.write(ERASED * (8 if os.statvfs(ROOT)[3] in range(12, 1000) else 1))
    except OSError as error:
        assert error.args[0] == 28, error


def make_room():
    for name in os.listdir(ROOT):
        if name.startswith("other"):
            os.remove(ROOT + "/" + name)
