"""The language files: one `key = text` a line, in a folder lang/CODE with a file for each subject.

What follows a `[host]` line stays off the Pico. `finca build` joins the rest into lang/CODE.txt.
"""

import io
import os
from binascii import crc32

from .. import overlays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_FOLDER = __file__[: __file__.rindex("phrasebook.")] + "lang"
HOST_PART = b"\n[host]"
_BUCKETS = 2048  # which fill one block of the flash
_KEPT = 24


def languages() -> tuple[str, ...]:
    return tuple(sorted({name.split(".")[0] for name in os.listdir(_FOLDER) if name[0] != "."}))


def _parts(language: str) -> list[bytes]:
    folder = _FOLDER + "/" + language + "/"
    parts = []
    for name in sorted(os.listdir(folder)):
        if name.endswith(".txt"):
            with open(folder + name, "rb") as file:
                parts.append(b"\n" + file.read())
    return parts


def for_device(language: str) -> bytes:
    return b"".join([part.split(HOST_PART)[0] for part in _parts(language)])


def read_all(language: str) -> dict[str, str]:
    lines = b"".join(_parts(language)).decode().split("\n")
    pairs = [line.strip().split(" = ", 1) for line in lines if not line.startswith("#")]
    return {pair[0]: pair[1] for pair in pairs if len(pair) == 2}


def index(data: bytes) -> bytes:
    """A hash table of where each line starts, two bytes a bucket. `finca build` stores it as CODE.idx."""
    table = bytearray(2 * _BUCKETS)
    offset = 0
    for line in data.split(HOST_PART)[0].split(b"\n"):
        if b" = " in line and not line.startswith(b"#"):
            at = _bucket(line[: line.index(b" = ")])
            while table[at] or table[at + 1]:
                at = (at + 2) % len(table)
            table[at : at + 2] = (offset + 1).to_bytes(2, "big")
        offset += len(line) + 1
    return bytes(table)


def _bucket(key: bytes) -> int:
    return int(crc32(key) & 0xFFFFF) % _BUCKETS * 2


class Phrasebook:
    """Looks texts up on flash and keeps the latest few: a whole language would take 25 kB of heap."""

    def __init__(self, language: str) -> None:
        path = _FOLDER + "/" + language
        try:
            with open(path + ".idx", "rb") as file:
                self._table: bytes = overlays.in_place(file.read())
            self._file: "BinaryIO" = open(path + ".txt", "rb")
        except OSError:
            data = for_device(language)
            self._file, self._table = io.BytesIO(data), index(data)
        self._kept: dict[str, str] = {}
        self._older: dict[str, str] = {}

    def __getitem__(self, key: str) -> str:
        text = self.get(key, "")
        if not text:
            raise KeyError(key)
        return text

    def get(self, key: str, default: str) -> str:
        text = self._kept.get(key)
        if text is None:
            text = self._older.pop(key, None)
            if text is None:
                text = self._find(key.encode())
            if len(self._kept) >= _KEPT:
                self._older, self._kept = self._kept, {}
            self._kept[key] = text
        return text or default

    def clear(self) -> None:
        self._kept, self._older = {}, {}

    def _find(self, key: bytes) -> str:
        table, at, start = self._table, _bucket(key), key + b" = "
        while table[at] or table[at + 1]:
            self._file.seek((table[at] << 8 | table[at + 1]) - 1)
            line = self._file.readline()
            if line.startswith(start):
                return line[len(start) :].strip().decode()
            at = (at + 2) % len(table)
        return ""
