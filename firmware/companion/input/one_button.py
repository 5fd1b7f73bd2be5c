"""Works a menu with a single button: the cursor steps by itself, and that button is OK."""

from ..ticks import since
from .keys import CONTACTS, Keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

STEP_MS = 1500
GIVE_UP_MS = 120_000


class OneButton(Keys):
    """Any other button that works keeps its meaning."""

    alone = True

    def __init__(self, button: int, now: int) -> None:
        super().__init__([])
        self._button = button
        self._pressed = self._stepped = now

    def poll(self, edges: "Sequence[tuple[int, int, bool]]", now: int) -> "Sequence[str]":
        presses = super().poll(edges, now)
        if self.latest == self._button:
            self.forget()  # held down, it must not repeat as Prev and Next do
        if presses:
            self._pressed = self._stepped = now
        elif since(now, self._stepped) >= STEP_MS:
            self._stepped = now
            return ["back" if since(now, self._pressed) > GIVE_UP_MS else "next"]
        return ["ok" if name == CONTACTS[self._button] else name for name in presses]
