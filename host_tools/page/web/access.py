"""Who gets in: the server's own names, its own origin, and the pairing code for guests."""

import collections
import ipaddress
import secrets
import time
from collections.abc import Callable, Sequence

from aiohttp import web

LOOPBACK = "127.0.0.1"
WRONG_CODES = 5
LOCK_S = 60
_HOST_NAMES = (LOOPBACK, "localhost")


class Gate:
    """`lan` holds the addresses under which guests come. Without any, there are no guests."""

    def __init__(
        self, port: int, lan: Sequence[str] = (), clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.url = f"http://{LOOPBACK}:{port}/"
        self.lan_urls = [f"http://{address}:{port}/" for address in lan]
        self.code = f"{secrets.randbelow(10**6):06}" if lan else ""
        # Cookies know no ports, so each server has a name of its own.
        self.cookie = f"finca_{port}"
        self.pass_ = secrets.token_urlsafe(24)
        self._own = _authorities(_HOST_NAMES, port)
        self._known = self._own | _authorities(lan, port)
        self._clock = clock
        self._wrong: collections.deque[float] = collections.deque(maxlen=WRONG_CODES)

    def knows(self, request: web.Request) -> bool:
        """Any other name may be a foreign site's, made to resolve to this machine."""
        return _authority(request) in self._known

    def is_own_origin(self, request: web.Request) -> bool:
        return request.headers.get("Origin", "").lower() == "http://" + _authority(request)

    def is_host(self, request: web.Request) -> bool:
        near = ipaddress.ip_address(request.remote or "0.0.0.0").is_loopback
        return near and _authority(request) in self._own

    def may_act(self, request: web.Request) -> bool:
        return self.is_host(request) or _same(request.cookies.get(self.cookie, ""), self.pass_)

    def is_locked(self) -> bool:
        return len(self._wrong) == WRONG_CODES and self._clock() - self._wrong[0] < LOCK_S

    def pairs(self, code: str) -> bool:
        if self.code and _same("".join(code.split()), self.code):
            return True
        self._wrong.append(self._clock())
        return False


def _authority(request: web.Request) -> str:
    return request.headers.get("Host", "").lower()


def _authorities(names: Sequence[str], port: int) -> set[str]:
    return {f"{name}:{port}" for name in names} | set(names if port == 80 else ())


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
