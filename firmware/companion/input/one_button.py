"""Works a menu with a single button: the cursor steps by itself, and that button is OK."""

from ..ticks import since
from .keys import CONTACTS, Keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

STEP_MS = 1500
GIVE_UP_MS = 120_000


class OneButton:
    """Stands in front of `Keys`. Any other button that works keeps its meaning."""

    def __init__(self, contact: int, now: int) -> None:
        self._name = CONTACTS[contact]
        self._pressed = self._stepped = now

    def poll(self, keys: Keys, edges: "Sequence[tuple[int, int, bool]]", now: int) -> list[str]:
        # It must not repeat while it is held, as Prev and Next do.
        touched = any(down for _, _, down in edges)
        presses = [name for name in keys.poll(edges, now) if touched or name != self._name]
        if presses:
            self._pressed = self._stepped = now
        elif since(now, self._stepped) >= STEP_MS:
            self._stepped = now
            return ["back" if since(now, self._pressed) > GIVE_UP_MS else "next"]
        return ["ok" if name == self._name else name for name in presses]
