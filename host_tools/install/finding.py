"""Finding a Pico that may or may not run the companion, and finding it again after a reset."""

import contextlib
import time
from collections.abc import Callable
from typing import TypeVar

from ..device import ports
from ..device.client import Client, patience
from ..errors import Failure, LinkLost
from . import bootsel

VIRTUAL = "virtual device"
_LEAVE_RAW_REPL = b"\x02"
_ECHO = b"|hello|"
_RETRY_S = 0.3
_PATIENCES_TO_BOOT = 5  # a stuck Back button alone delays the start by 15 s

_Found = TypeVar("_Found")


class _Unanswered(Failure):
    pass


class _EchoWatch(ports.SerialStream):
    """A REPL echoes the handshake, which saves waiting for an answer that cannot come."""

    _tail = b""

    def read(self) -> bytes:
        data = super().read()
        self._tail = self._tail[-len(_ECHO) :] + data
        if _ECHO in self._tail:
            raise _Unanswered(
                f"{self.name} has stopped at MicroPython's prompt: run `finca doctor`"
            )
        return data


def greet(name: str) -> Client | None:
    """The companion on this port, or None if the port opens and something else is there."""
    stream = _EchoWatch(name)
    client = Client(stream)
    try:
        stream.write(_LEAVE_RAW_REPL)
        client.hello()
    except Failure:
        stream.close()
        return None
    return client


def choose(port: str | None) -> str:
    """The port named; or the only Pico; or the only one of several that is a companion."""
    names = [port] if port else ports.picos()
    if not names:
        raise Failure(bootsel.advice() or ports.NO_DEVICE)
    candidates = names if len(names) == 1 else [name for name in names if _is_companion(name)]
    if len(candidates) != 1:
        raise Failure(f"several Picos are plugged in: choose with --port from {', '.join(names)}")
    return candidates[0]


def after_reset(name: str, others: list[str]) -> Client | None:
    """The system may give the port another name, so Picos that are not among `others` count too."""

    def look() -> Client | None:
        for candidate in dict.fromkeys([name, *new_picos(others)]):
            with contextlib.suppress(LinkLost):
                if client := greet(candidate):
                    return client
        return None

    return wait_for(look)


def new_picos(known: list[str]) -> list[str]:
    return [name for name in ports.picos() if name not in known]


def opens(name: str) -> bool:
    """A port that has just appeared is refused until the system has set its permissions."""
    try:
        ports.SerialStream(name).close()
    except LinkLost:
        return False
    return True


def wait_for(look: Callable[[], _Found | None]) -> _Found | None:
    deadline = time.monotonic() + _PATIENCES_TO_BOOT * patience()
    while time.monotonic() < deadline:
        time.sleep(_RETRY_S)
        if found := look():
            return found
    return None


def _is_companion(name: str) -> bool:
    with contextlib.suppress(LinkLost):
        if client := greet(name):
            client.stream.close()
            return True
    return False
