"""thumb.c against rp2040py, whose work it takes over."""

import random
import shutil

import pytest
from rp2040py.rp2040 import RP2040

from tools.chip.processor import Processor

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
CODE, DATA, SIZE = 0x20000000, 0x20001000, 0x2000
EDGES = (0, 1, 31, 32, 33, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFE, 0xFFFFFFFF)


def value(lot):
    pointer = DATA + 4 * lot.randrange(64)
    return lot.choice((pointer, pointer, lot.choice(EDGES), lot.getrandbits(32), 4, 8))


def prepare(mcu, registers, flags, memory):
    core = mcu.core
    for index, content in enumerate(registers):
        core.registers[index] = content
    core.n, core.z, core.c, core.v, core.pm = flags
    mcu.sram[:SIZE] = memory


def outcome(mcu, cycles):
    core = mcu.core
    flags = [bool(flag) for flag in (core.n, core.z, core.c, core.v, core.pm)]
    return cycles, list(core.registers), flags, bytes(mcu.sram[:SIZE])


def test_every_instruction_does_what_rp2040py_does_in_as_many_cycles():
    lot = random.Random(0)
    ours, theirs = RP2040(), RP2040()
    processor = Processor(ours)
    data = lot.randbytes(SIZE - 4)
    taken = 0
    for opcode in [*range(0x10000), *range(0x4000, 0x4400)] * 2:
        registers = [value(lot) for _ in range(13)] + [DATA + 0x400, value(lot), CODE]
        flags = [lot.random() < 0.5 for _ in range(5)]
        memory = opcode.to_bytes(2, "little") + lot.randbytes(2) + data
        for mcu in (ours, theirs):
            prepare(mcu, registers, flags, memory)
        cycles = processor.burst(1)
        taken += cycles > 0
        expected = outcome(theirs, cycles and theirs.core.execute_instruction())
        assert outcome(ours, cycles) == expected, f"{opcode:04x} {registers} {flags}"
    assert taken > 80_000
