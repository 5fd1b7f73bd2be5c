"""Files under one folder, written so that a power cut leaves the old content or the new."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

ASIDE = ".tmp"
CRASH_FILE = "crash.txt"
SETTINGS_FILE = "settings.txt"
_NO_SPACE = 28

# MicroPython has neither name: there, rename replaces its target and closing a file commits it.
_replace = getattr(os, "replace", os.rename)
_fsync = getattr(os, "fsync", None)


def is_full(error: OSError) -> bool:
    return bool(error.args) and error.args[0] == _NO_SPACE


class Folder:
    def __init__(self, root: str) -> None:
        self.root = root

    def names(self) -> list[str]:
        try:
            return sorted(os.listdir(self.root.rstrip("/") or "/"))
        except OSError:
            return []

    def open(self, name: str) -> "BinaryIO":
        file: "BinaryIO" = open(self.root + name, "rb")
        return file

    def read(self, name: str, offset: int, size: int) -> bytes:
        with self.open(name) as file:
            file.seek(offset)
            return file.read(size)

    def write_at(self, name: str, offset: int, data: "bytes | bytearray") -> None:
        """Write over whatever a failed attempt left at this offset. Offset 0 starts the file anew."""
        if not offset:
            self._make()
        with open(self.root + name, "r+b" if offset else "wb") as file:
            file.seek(offset)
            if file.write(data) != len(data):
                raise OSError(_NO_SPACE)
            if _fsync:
                file.flush()
                _fsync(file.fileno())

    def store(self, name: str, data: bytes) -> None:
        self.write_at(name + ASIDE, 0, data)
        self.rename(name + ASIDE, name)

    def rename(self, name: str, to: str) -> None:
        _replace(self.root + name, self.root + to)

    def remove(self, name: str) -> bool:
        try:
            os.remove(self.root + name)
        except OSError:
            return False
        return True

    def _make(self) -> None:
        try:
            os.stat(self.root.rstrip("/") or "/")
        except OSError:
            os.mkdir(self.root.rstrip("/"))
