"""MicroPython's raw REPL, through mpremote, with agent.py loaded into it."""

import ast
import base64
import contextlib
import io
import struct
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from ..device import ports
from ..device.client import patience
from ..errors import Failure, LinkLost
from . import bundle

ASIDE = ".tmp"
_CHUNK = 6144
_NUDGE_S = 1


class _Transport(SerialTransport):  # type: ignore[misc]
    """mpremote's own waits are fixed at 10 seconds, or endless."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.serial.timeout = self.serial.write_timeout = patience()

    def read_until(self, least: int, ending: bytes, **options: Any) -> bytes:
        options["timeout"] = options.get("timeout_overall") or 2 * patience()
        return bytes(super().read_until(least, ending, **options))


class Repl:
    """Entering stops whatever runs on the board, and leaving restarts the board."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __enter__(self) -> Self:
        with self._talking(f"cannot open {self.name}: close other programs that use it"):
            self._transport = _Transport(self.name)
        try:
            self._break_in()
        except BaseException:
            self._close()
            raise
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        # After those two, a command may be half sent.
        if not isinstance(error, LinkLost | KeyboardInterrupt):
            with contextlib.suppress(LinkLost), self._talking():
                self._transport.exec_raw_no_follow("restart()")
        self._close()

    def call(self, function: str, *arguments: object) -> Any:
        """Call a function of agent.py."""
        with self._talking():
            printed = self._transport.exec(f"print(repr({function}(*{arguments!r})))")
        try:
            return ast.literal_eval(printed.decode().splitlines()[-1])
        except (ValueError, SyntaxError, IndexError):
            raise LinkLost(f"{self.name} answers nonsense: replug it and try again") from None

    def store(self, path: str, data: bytes, sent: Callable[[int], None] = lambda _: None) -> None:
        """The file gets its name only once the Pico has read it back and found it right."""
        for start in range(0, len(data) or 1, _CHUNK):
            chunk = data[start : start + _CHUNK]
            self.call("write", path + ASIDE, not start, base64.b64encode(chunk))
            sent(len(chunk))
        if not self.call("commit", path + ASIDE, path, bundle.digest(data)):
            raise Failure(
                f"{path} reads back wrong: try another cable, and run `finca flash` again"
            )

    @contextlib.contextmanager
    def kept_awake(self) -> Iterator[None]:
        """For waiting on the user: the firmware's boot.py resets a board whose REPL lies idle."""
        done = threading.Event()

        def nudge() -> None:
            with contextlib.suppress(Failure):  # the next call will meet it too
                while not done.wait(_NUDGE_S):
                    self.call("space")

        thread = threading.Thread(target=nudge, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _break_in(self) -> None:
        # The soft reset frees the heap and cancels timers. A boot.py that never ends rules it out.
        if not any(self._enter(soft_reset) for soft_reset in (True, True, False)):
            raise LinkLost(
                f"{self.name} gives no MicroPython prompt: replug it with Back held down; "
                "if it has no MicroPython, hold BOOTSEL instead and run `finca flash --uf2 FILE`"
            )
        with self._talking():
            self._transport.exec(Path(__file__).with_name("agent.py").read_bytes())
        self.call("stop_watchdog")

    def _enter(self, soft_reset: bool) -> bool:
        with self._talking():
            try:
                self._transport.enter_raw_repl(soft_reset, timeout_overall=patience())
            except TransportError:
                return False
        return True

    def _close(self) -> None:
        # Not mpremote's close, which first sets the modem lines and fails on a port that has gone.
        with contextlib.suppress(*ports.PORT_ERRORS):
            self._transport.serial.close()

    @contextlib.contextmanager
    def _talking(self, lost: str = "") -> Iterator[None]:
        """Keeps mpremote from printing, and puts its errors into one line."""
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                yield
        except TransportExecError as error:
            raise Failure(_explain(error.error_output.strip().rpartition("\n")[2])) from None
        except (TransportError, struct.error, *ports.PORT_ERRORS):
            raise LinkLost(lost or f"lost {self.name}: check the cable and try again") from None


def _explain(error: str) -> str:
    if error in ("OSError: 28", "OSError: [Errno 28] ENOSPC"):
        return "the Pico's flash is full: remove files of your own from it, and try again"
    return f"the Pico reports {error}: replug it and try again"
