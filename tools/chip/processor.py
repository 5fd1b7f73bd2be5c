"""Steps rp2040py's processor, and hands its common instructions to thumb.c, which is far quicker.

The chip's times are the same either way. rp2040py does it all where there is no C compiler, or if
FINCA_PLAIN_CHIP is set.
"""

import ctypes
import functools
import math
import os
import shutil
import subprocess
import tempfile
import warnings
from pathlib import Path
from typing import Any

CYCLE_NANOS = 8
_SOURCE = Path(__file__).with_name("thumb.c")
_WORDS = (
    "n z c v masked",  # the flags, and whether interrupts are off
    "handling calm",  # the number of the interrupt being handled, and whether none is waiting
    "i2c_flags systick_from systick_span",  # a span of 0 is for a SysTick that stands still
    "dividend divisor quotient remainder ready locks",  # only thumb.c keeps these
)


class _Shared(ctypes.Structure):
    _fields_ = (
        ("timer_nanos", ctypes.c_double),
        ("systick_nanos", ctypes.c_double),
        *((name, ctypes.c_uint32) for name in " ".join(_WORDS).split()),
        *((name, ctypes.c_void_p) for name in ("registers", "rom", "flash", "ram")),
    )


@functools.cache
def _compiled() -> Any:
    if os.environ.get("FINCA_PLAIN_CHIP"):
        return None
    if not shutil.which("cc"):
        warnings.warn("without a C compiler the emulated chip is many times slower", stacklevel=1)
        return None
    with tempfile.TemporaryDirectory() as folder:
        library = f"{folder}/thumb.so"
        options = ["-O2", "-fno-strict-aliasing", "-shared", "-fPIC"]
        subprocess.run(["cc", *options, "-o", library, _SOURCE], check=True)
        burst = ctypes.CDLL(library).burst
    burst.argtypes, burst.restype = (ctypes.c_void_p, ctypes.c_long), ctypes.c_long
    return burst


def _address(memory: Any) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(memory))


class Processor:
    """PIO is not stepped here: after every instruction, that would halve the speed."""

    def __init__(self, mcu: Any) -> None:
        self._mcu = mcu
        self._burst = _compiled()
        self._shared = _Shared(
            divisor=1,
            registers=_address(mcu.core.registers),
            rom=_address(mcu.bootrom),
            flash=_address(mcu.flash),
            ram=_address(mcu.sram),
        )
        self._pointer = ctypes.addressof(self._shared)
        self._running = False
        self._pause = mcu.clock.create_alarm(lambda: setattr(self, "_running", False))

    def run(self, nanos: float) -> None:
        core, clock = self._mcu.core, self._mcu.clock
        self._pause.schedule(nanos)
        self._running = True
        while self._running:
            free = clock.nanos_to_next_alarm
            if core.waiting:
                clock.tick(free)
                continue
            if self._burst:
                # An interrupt that is due comes after the instruction that let it in, and no later.
                if core.interrupts_updated:
                    core.check_for_interrupts()
                most = 1 if core.interrupts_updated else math.ceil(free / CYCLE_NANOS) or 1
                cycles = self.burst(most)
                if cycles:
                    clock.tick(cycles * CYCLE_NANOS)
                if cycles >= most:
                    continue
            clock.tick(core.execute_instruction() * CYCLE_NANOS)

    def burst(self, most: int) -> int:
        """Run thumb.c for up to about these cycles, and return how many it took. The clock stays."""
        mcu, shared = self._mcu, self._shared
        core, systick, now = mcu.core, mcu.ppb.systick_timer, mcu.clock.nanos
        shared.n, shared.z, shared.c, shared.v = core.n, core.z, core.c, core.v
        shared.masked, shared.handling = core.pm, core.ipsr
        shared.calm = not (
            core.pending_interrupts & core.enabled_interrupts
            or core.pending_pend_sv
            or core.pending_systick
        )
        shared.timer_nanos = now - mcu.timer._epoch_nanos
        shared.i2c_flags = mcu.i2c[0].int_raw
        shared.systick_nanos, shared.systick_from = now - systick._base_nanos, systick._base_value
        shared.systick_span = systick._enabled and systick._top_value + 1
        cycles: int = self._burst(self._pointer, most)
        core.n, core.z, core.c, core.v = shared.n, shared.z, shared.c, shared.v
        core.pm = shared.masked
        return cycles
