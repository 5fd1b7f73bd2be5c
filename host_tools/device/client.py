"""The host's end of the link: numbered requests that are sent again until answered, and events."""

import collections
import os
import secrets
import time
from collections.abc import Callable, Iterable
from typing import Self

from companion.link import frames
from finca.formats import FORMAT, format_of

from ..errors import Failure, LinkLost, Refused
from . import ports

_FIRST_RETRY_S = 0.25
_MAX_LINE = 4096
_MAX_EVENTS = 256


def patience() -> float:
    """Seconds to wait for an answer. FINCA_PATIENCE raises it for a slow line or an emulator."""
    try:
        return float(os.environ.get("FINCA_PATIENCE", "5"))
    except ValueError:
        raise Failure("FINCA_PATIENCE must be a number of seconds") from None


class Client:
    def __init__(self, stream: ports.Stream, clock: Callable[[], float] = time.monotonic) -> None:
        self.stream = stream
        self.clock = clock
        self.version = ""
        self.format = FORMAT  # the latest record format that the device reads
        # Whether the last request went out more than once. If so, a device that restarted in
        # between may have carried it out and yet refused the repeat as stale.
        self.repeated = False
        # When the request went out that is still unanswered, if there is one.
        self.asked_at: float | None = None
        self.events: collections.deque[list[str]] = collections.deque(maxlen=_MAX_EVENTS)
        self._prefix = secrets.token_hex(3)
        self._count = 0
        self._buffer = b""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stream.close()

    def hello(self) -> None:
        reply = self.request("hello")
        if len(reply) < 4 or reply[0] != frames.PRODUCT:
            raise LinkLost(f"{self.stream.name} is not a Finca companion")
        if reply[2] != str(frames.PROTOCOL):
            raise Failure(
                f"the device has firmware {reply[1]}, whose protocol this finca does not speak: "
                "update finca, or run `finca flash`"
            )
        self.version = reply[1]
        self.format = int(reply[3]) if reply[3].isascii() and reply[3].isdigit() else 1

    def check_format(self, lines: Iterable[str]) -> None:
        """Older firmware would call a later format's line malformed, which it is not."""
        if max(map(format_of, lines), default=1) > self.format:
            raise Failure(f"firmware {self.version} is too old for that: run `finca flash`")

    def request(self, verb: str, *fields: object, least: int = 0) -> list[str]:
        """The fields of the answer, of which there must be at `least` so many."""
        self._count += 1
        ticket = f"{self._prefix}{self._count:x}"
        try:
            frame = frames.encode(frames.FROM_HOST, [ticket, verb, *map(str, fields)])
        except UnicodeEncodeError:
            raise Refused("encoding", "the text is not UTF-8") from None
        if len(frame) > frames.MAX_REQUEST:
            raise Refused("long_line", "that is too long for the device")
        began = self.asked_at = self.clock()
        retry_at, wait = began, _FIRST_RETRY_S
        while (now := self.clock()) - began < patience():
            if now >= retry_at:
                self.repeated = retry_at > began
                self.stream.write(frames.CLEAR + frame)
                retry_at, wait = now + wait, min(1.5 * wait, patience() / 10)
            for reply in self.poll():
                if reply[:1] == [ticket]:
                    self.asked_at = None
                if reply[:2] == [ticket, "ok"] and len(reply) >= 2 + least:
                    return reply[2:]
                if reply[:2] == [ticket, "no"] and len(reply) >= 4:
                    raise Refused(reply[2], reply[3])
        raise LinkLost(
            f"{self.stream.name} does not answer: replug it; if it is a new Pico, run `finca flash`"
        )

    def pairs(self, verb: str, *fields: object) -> dict[str, str]:
        """An answer that is keys and values in turn."""
        reply = self.request(verb, *fields)
        return dict(zip(reply[::2], reply[1::2], strict=False))

    def poll(self) -> list[list[str]]:
        """Read for a moment. Events are queued, answers returned, and all else is ignored."""
        *lines, rest = (self._buffer + self.stream.read()).split(b"\n")
        self._buffer = rest[-_MAX_LINE:]
        replies = []
        for line in lines:
            fields = frames.decode(frames.FROM_DEVICE, line.rstrip(b"\r"))
            if fields and fields[0] == frames.EVENT:
                self.events.append(fields[1:])
            elif fields:
                replies.append(fields)
        return replies


def connect(port: str | None) -> Client:
    """The companion on this port; or, given none, the first Pico that answers the handshake."""
    failure: Failure = LinkLost(ports.NO_DEVICE)
    for name in [port] if port else ports.picos():
        client = None
        try:
            client = Client(ports.SerialStream(name))
            client.hello()
        except Failure as error:
            failure = error
            if client:
                client.stream.close()
        else:
            return client
    raise failure
