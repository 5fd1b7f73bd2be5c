"""From twelve paints to the bytes of a ring of any size, within the USB port's current."""

from .. import MAX_BRIGHTNESS
from .colours import LEVELS, RGB

LIMIT_MA = 300
CHANNEL_MA = 20
IDLE_MA = 1


def milliamps(frame: bytes, leds: int) -> int:
    return leds * IDLE_MA + (sum(frame) * CHANNEL_MA + 254) // 255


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
        self._pixels: dict[int, bytes] = {}
        self._slots: dict[int, bytes] = {}

    def frame(self, paints: list[int], mark_slot: int = 0, mark: int = 0) -> bytes:
        """The mark, if any, takes the last LED of its slot."""
        known = self._slots
        slots = [known.get(paint) or self._slot(paint) for paint in paints]
        for slot in self._longer:
            slots[slot] += self._pixel(paints[slot])
        if mark_slot:
            pixel = self._pixel(mark)
            rest = slots[mark_slot - 1][len(pixel) :]
            slots[mark_slot - 1] = pixel + rest if self._reversed else rest + pixel
        if self._reversed:
            slots.reverse()
        return self._finish(b"".join(slots))

    def single(self, index: int, paint: int) -> bytes:
        """One LED alone, counted clockwise from the first of slot 1."""
        dark = self._pixel(0)
        before = self.count - 1 - index if self._reversed else index
        return self._finish(dark * before + self._pixel(paint) + dark * (self.count - 1 - before))

    def _finish(self, frame: bytes) -> bytes:
        # The offset is the LED, counted along the wire, at which slot 1 begins.
        turn = (self._offset + self._reversed) % self.count * len(self._order)
        if turn:
            frame = frame[-turn:] + frame[:-turn]
        total = sum(frame)
        if total > self._budget:
            scale = self._budget * 256 // total
            frame = bytes([level * scale >> 8 for level in frame])
        return frame

    def _slot(self, paint: int) -> bytes:
        slot = self._slots[paint] = self._pixel(paint) * self.each
        return slot

    def _pixel(self, paint: int) -> bytes:
        pixel = self._pixels.get(paint)
        if pixel is None:
            rgb = RGB[paint >> 2] + (0,)
            power = LEVELS[paint & 3] * self._gain
            full = 255 * MAX_BRIGHTNESS**2
            # Rounded up, so that a dim paint never vanishes at a low brightness.
            pixel = bytes([(rgb[channel] * power + full - 1) // full for channel in self._order])
            self._pixels[paint] = pixel
        return pixel
