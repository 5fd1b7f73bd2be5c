"""The firmware on a virtual board whose clock moves only when told: for tests, counts and pictures."""

from collections.abc import Callable
from pathlib import Path

from companion.app import HOLD_MS
from companion.menus.menu import Menu
from companion.supervisor import power_on
from finca.game import Game
from host_tools.device.client import Client
from host_tools.virtual.board import VirtualBoard


class Cable:
    """Both ends of a serial line. `fault` may change what travels, in either direction."""

    name = "cable"

    def __init__(self) -> None:
        self.to_device = bytearray()
        self.to_host = bytearray()
        self.room: int | None = None
        self.fault: Callable[[bytes], bytes] = bytes

    def read(self) -> bytes:
        data = bytes(self.to_device[:64])
        del self.to_device[:64]
        return data

    def write(self, data: bytes) -> int:
        if self.room is not None:
            data = data[: max(0, self.room - len(self.to_host))]
        self.to_host += self.fault(data)
        return len(data)


class HostEnd:
    """A client's stream. Waiting for an answer is what lets the device run."""

    name = "cable"

    def __init__(self, rig: "Rig") -> None:
        self._rig = rig

    def read(self) -> bytes:
        self._rig.wait(10)
        return self._rig.heard()

    def write(self, data: bytes) -> None:
        self._rig.cable.to_device += self._rig.cable.fault(data)

    def close(self) -> None:
        """Nothing is held open."""


class Rig:
    def __init__(self, flash: Path, screen: bool = True, seed: int = 1, start_ms: int = 0) -> None:
        flash.mkdir(parents=True, exist_ok=True)
        self.flash = flash
        self.ms = start_ms
        self.cable = Cable()
        self.board = VirtualBoard(flash, [self.cable], lambda: self.ms / 1000, seed)
        self.board.panel.plugged = screen
        self.reboot()

    def reboot(self) -> None:
        self.app = power_on(self.board)
        self.settle()

    @property
    def game(self) -> Game:
        return self.app.session.playing()

    @property
    def menu(self) -> Menu:
        return self.app.navigator.menu()

    def settle(self) -> None:
        """Run passes, with the clock standing, until there is nothing left to do."""
        while self.app.step():
            pass

    def wait(self, ms: int, stride: int = 50) -> None:
        while ms > 0:
            self.ms += min(ms, stride)
            ms -= stride
            self.settle()

    def press(self, buttons: str) -> None:
        """Tap the contacts of the buttons named, such as "next next ok". `hold` holds OK."""
        for name in buttons.split():
            button = "ok" if name == "hold" else name
            self.board.set_button(button, True)
            self.settle()
            self.wait(HOLD_MS + 150 if name == "hold" else 30)
            self.board.set_button(button, False)
            self.wait(30)

    def choose(self, *options: object) -> None:
        """Step to each option in turn and press OK, as a person who reads the screen would."""
        for option in options:
            self.point_at(option)
            self.press("hold" if self.menu.guards(option) else "ok")

    def point_at(self, option: object) -> None:
        menu = self.menu
        self.press("next " * ((menu.options.index(option) - menu.cursor) % len(menu.options)))

    def text(self) -> str:
        """The screen, with icons spelled out and rows run together."""
        words = self.app.session.words
        return words.spell_icons(" ".join(self.app.prompt().rows))

    def type(self, line: str | bytes) -> str:
        """Type a line at the serial terminal and return the answer."""
        self.heard()
        self.cable.to_device += line if isinstance(line, bytes) else line.encode() + b"\r\n"
        self.settle()
        return self.heard().decode()

    def heard(self) -> bytes:
        data = bytes(self.cable.to_host)
        self.cable.to_host.clear()
        return data

    def client(self) -> Client:
        return Client(HostEnd(self), lambda: self.ms / 1000)

    def load(self, game: Game, actions: bool = True) -> None:
        """Make a game the device's own, without any presses."""
        self.app.session.start(game.header)
        for index in range(game.count if actions else 0):
            self.app.session.play(game.lines[index])
        self.app.session.save()
        self.app.game_changed()
        self.settle()
