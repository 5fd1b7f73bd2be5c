import errno

import pytest

from companion.storage.files import Folder


class Disk:
    """Stands between the firmware and its folder. `error` fails each write; `room` caps the bytes held."""

    def __init__(self, flash):
        self.flash = flash
        self.error = None
        self.room = None
        self.changes = 0

    def files(self):
        return {path.name: path.read_bytes() for path in self.flash.rglob("*") if path.is_file()}

    def used(self):
        return sum(map(len, self.files().values()))

    def journals(self):
        return sorted(self.flash.glob("games/*"))

    def admit(self, data):
        if self.error:
            raise OSError(self.error)
        if self.room is not None and self.used() + len(data) > self.room:
            raise OSError(errno.ENOSPC)


@pytest.fixture
def disk(tmp_path, monkeypatch):
    disk = Disk(tmp_path / "flash")

    def watch(method):
        original = getattr(Folder, method)

        def watched(folder, *args):
            if method == "write_at":
                disk.admit(args[-1])
            disk.changes += 1
            return original(folder, *args)

        monkeypatch.setattr(Folder, method, watched)

    for method in ("write_at", "rename", "remove"):
        watch(method)
    return disk


@pytest.fixture
def game(recorded):
    return recorded(2)


@pytest.fixture
def playing(rig, game):
    """The rig, 20 actions into `game`."""
    rig.load(game, actions=False)
    for line in game.lines[:20]:
        rig.type(line)
    return rig
