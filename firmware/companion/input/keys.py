"""From the buttons' edges to presses: bounce, repeat, hold and stuck buttons."""

from ..ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

BUTTONS = ("prev", "next", "ok", "back")
OK = 2
BOUNCE_MS = 12
REPEAT_AFTER_MS = 400
REPEAT_EVERY_MS = 130
STUCK_MS = 5000


class Keys:
    def __init__(self, held: list[int]) -> None:
        self._down = [button in held for button in range(4)]
        self._released: list[int | None] = [None] * 4
        self._pressed = [0] * 4
        # A button that is down from the start, or for too long, counts again only once released.
        self.stuck = set(held)
        self._latest = -1
        self._repeat_at = 0

    def poll(self, edges: "Sequence[tuple[int, int, bool]]", now: int) -> "Sequence[str]":
        if not edges and True not in self._down:
            return ()
        presses = []
        for when, button, down in edges:
            if down == self._down[button]:
                continue
            self._down[button] = down
            released = self._released[button]
            if not down:
                self._released[button] = when
                self.stuck.discard(button)
            elif released is None or since(when, released) >= BOUNCE_MS:
                presses.append(BUTTONS[button])
                self._pressed[button] = now
                self._latest = button
                self._repeat_at = REPEAT_AFTER_MS
        if True in self._down:
            self._while_held(now, presses)
        return presses

    def held_ms(self, button: int, now: int) -> int:
        """For how long the button pressed last has been down; -1 for any other, or once it is up."""
        if button != self._latest or not self._down[button] or button in self.stuck:
            return -1
        return since(now, self._pressed[button])

    def _while_held(self, now: int, presses: list[str]) -> None:
        for button in range(4):
            if self._down[button] and since(now, self._pressed[button]) > STUCK_MS:
                self.stuck.add(button)
        if self._latest < OK:
            held = self.held_ms(self._latest, now) if self._latest >= 0 else -1
            if held >= self._repeat_at:
                self._repeat_at = held + REPEAT_EVERY_MS
                presses.append(BUTTONS[self._latest])
