"""A chain of WS2812 LEDs. The frames that it gets are already within the current limit."""

import time

import machine

# High and low nanoseconds of a 0 bit, then of a 1 bit, by the data rate in kHz. Current WS2812B
# parts want a 0 high for at most 380 and a 1 low for at least 580; the older ones take that too.
_TIMINGS = {"800": (320, 930, 720, 600), "400": (800, 1700, 1600, 900)}
_LATCH_US = 300  # newer LEDs need 280 us of quiet between frames


class Ws2812:
    def __init__(self, number: int, timing: str) -> None:
        self._pin = machine.Pin(number, machine.Pin.OUT, value=0)
        self._timing = _TIMINGS[timing]
        self._sent = time.ticks_us()
        self._length = 0

    def send(self, frame: bytes) -> None:
        if 0 <= time.ticks_diff(time.ticks_us(), self._sent) < _LATCH_US:
            time.sleep_us(_LATCH_US)
        # After the LED count is lowered, those beyond it are switched off once.
        spare, self._length = self._length - len(frame), len(frame)
        machine.bitstream(self._pin, 0, self._timing, frame + bytes(spare) if spare > 0 else frame)
        self._sent = time.ticks_us()
