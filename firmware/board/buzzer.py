"""A passive piezo buzzer between a pin and ground. A timer ends each note, so nothing waits."""

import machine

# Hertz and milliseconds. They differ in rhythm too: one low note, or two that rise.
_TUNES = {"refusal": ((330, 200),), "chore": ((2093, 70), (0, 40), (2794, 110))}


class Buzzer:
    def __init__(self, number: int) -> None:
        self._pwm = machine.PWM(machine.Pin(number), freq=1000, duty_u16=0)
        self._timer = machine.Timer(-1)
        self._notes: list[tuple[int, int]] = []

    def play(self, tune: str) -> None:
        """Cuts short what is playing. The empty tune is silence."""
        self._timer.deinit()
        self._notes = list(_TUNES.get(tune, ()))
        self._next(self._timer)

    def _next(self, timer: machine.Timer) -> None:
        hertz, ms = self._notes.pop(0) if self._notes else (0, 0)
        if hertz:
            self._pwm.freq(hertz)
        self._pwm.duty_u16(0x8000 if hertz else 0)
        if ms:
            timer.init(mode=machine.Timer.ONE_SHOT, period=ms, callback=self._next)
