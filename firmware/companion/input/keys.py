"""From the buttons' edges to presses: bounce, repeat, hold and stuck buttons."""

from ..ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..text.words import Words

BUTTONS = ("prev", "next", "ok", "back")
# The four buttons, then a keypad's twelve slot keys. An encoder's clicks are taps on Prev and Next.
CONTACTS = BUTTONS + tuple([str(slot) for slot in range(1, 13)])
OK = 2
BOUNCE_MS = 12
REPEAT_AFTER_MS = 400
REPEAT_EVERY_MS = 130
STUCK_MS = 5000


def contact_name(words: "Words", contact: str) -> str:
    return words.name(contact) if contact in BUTTONS else words.say("key", contact)


class Keys:
    alone = False  # whether one button stands in for all

    def __init__(self, held: list[int]) -> None:
        self.restart(held)

    def restart(self, held: list[int]) -> None:
        self._down = dict.fromkeys(held, 0)  # each with the time at which it was pressed
        self._released: dict[int, int] = {}
        # A button that is down from the start, or for too long, counts again only once released.
        self.stuck = set(held)
        self.latest = -1
        self._repeat_at = 0

    def poll(self, edges: "Sequence[tuple[int, int, bool]]", now: int) -> "Sequence[str]":
        if not edges and not self._down:
            return ()
        presses = []
        for when, button, down in edges:
            if down == (button in self._down):
                continue
            if not down:
                del self._down[button]
                self._released[button] = when
                self.stuck.discard(button)
                continue
            self._down[button] = now
            released = self._released.get(button)
            if released is None or since(when, released) >= BOUNCE_MS:
                presses.append(CONTACTS[button])
                self.latest = button
                self._repeat_at = REPEAT_AFTER_MS
        if self._down:
            self._while_held(now, presses)
        return presses

    def forget(self) -> None:
        """The button pressed last neither repeats nor counts as held."""
        self.latest = -1

    def held_ms(self, button: int, now: int) -> int:
        """For how long the button pressed last has been down; -1 for any other, or once it is up."""
        if button != self.latest or button not in self._down or button in self.stuck:
            return -1
        return since(now, self._down[button])

    def _while_held(self, now: int, presses: list[str]) -> None:
        for button in self._down:
            if since(now, self._down[button]) > STUCK_MS:
                self.stuck.add(button)
        if self.latest < OK:
            held = self.held_ms(self.latest, now)
            if held >= self._repeat_at:
                self._repeat_at = held + REPEAT_EVERY_MS
                presses.append(BUTTONS[self.latest])
