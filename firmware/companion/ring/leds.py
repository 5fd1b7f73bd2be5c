"""From twelve paints to the bytes of a ring of any size, within the USB port's current."""

from .. import MAX_BRIGHTNESS
from .colours import FLOORS, LEVELS, RGB

LIMIT_MA = 300
CHANNEL_MA = 20
IDLE_MA = 1


class Leds:
    def __init__(self, settings: dict[str, str]) -> None:
        self.count = int(settings["leds"])
        self.each = self.count // 12
        # Each LED belongs to the slot that its centre lies in, so some slots may have one more.
        starts = [(slot * self.count + 5) // 12 for slot in range(13)]
        self._longer = [slot for slot in range(12) if starts[slot + 1] - starts[slot] > self.each]
        self._offset = int(settings["offset"])
        self._reversed = settings["direction"] == "ccw"
        self._order = ["rgbw".index(channel) for channel in settings["order"]]
        self._gain = int(settings["brightness"]) ** 2
        self._budget = (LIMIT_MA - 1 - self.count * IDLE_MA) * 255 // CHANNEL_MA
        self._slots: dict[int, bytes] = {}

    def frame(self, paints: list[int], mark_slot: int = 0, mark: int = 0) -> bytes:
        """The mark, if any, takes the last LED of its slot."""
        gain, known, size = self._gain, self._slots, len(self._order)
        while True:
            slots = [known.get(paint) or self._slot(paint, gain, known) for paint in paints]
            for slot in self._longer:
                slots[slot] += slots[slot][:size]
            if mark_slot:
                pixel = (known.get(mark) or self._slot(mark, gain, known))[:size]
                rest = slots[mark_slot - 1][size:]
                slots[mark_slot - 1] = pixel + rest if self._reversed else rest + pixel
            if self._reversed:
                slots.reverse()
            frame = b"".join(slots)
            total = sum(frame)
            if total <= self._budget:
                return self._turned(frame)
            # Painted again less brightly. Scaling the bytes would merge the dim hues.
            gain, known = gain * self._budget // total, {}

    def single(self, index: int, paint: int) -> bytes:
        """One LED alone, counted clockwise from the first of slot 1."""
        dark = self._pixel(0, 0)
        before = self.count - 1 - index if self._reversed else index
        lit = self._pixel(paint, self._gain)
        return self._turned(dark * before + lit + dark * (self.count - 1 - before))

    def _turned(self, frame: bytes) -> bytes:
        # The offset is the LED, counted along the wire, at which slot 1 begins.
        turn = (self._offset + self._reversed) % self.count * len(self._order)
        return frame[-turn:] + frame[:-turn] if turn else frame

    def _slot(self, paint: int, gain: int, known: dict[int, bytes]) -> bytes:
        slot = known[paint] = self._pixel(paint, gain) * self.each
        return slot

    def _pixel(self, paint: int, gain: int) -> bytes:
        rgb = RGB[paint >> 2] + (0,)
        full = MAX_BRIGHTNESS**2
        peak = max((LEVELS[paint & 3] * gain + full - 1) // full, FLOORS[paint & 3])
        return bytes([(rgb[channel] * peak + 127) // 255 for channel in self._order])
