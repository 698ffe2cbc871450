"""Just enough of an assembler for tiny programs, and a chip to run them on."""

import struct
from random import Random

from lifedial.emulator.chip import RAM, Chip
from lifedial.emulator.meter import SECOND
from lifedial.emulator.uf2 import PROGRAM_START
from lifedial.virtual.clock import Clock
from lifedial.virtual.expander import Expander
from lifedial.virtual.wheels import Wheels

NOP, WFI, RETURN = [0xBF00], [0xBF30], [0x4770]
MASK_INTERRUPTS, UNMASK_INTERRUPTS = [0xB672], [0xB662]
IF_EQUAL_THEN_TWO = [0xBF04]
SLEEP_FOR_EVER = [*WFI, 0xE7FD]

MAIN = PROGRAM_START + 0x800
_HANDLER_SIZE = 0x100


def constant(register, value):
    """movw and movt."""
    return [
        halfword
        for opcode, half in ((0xF240, value & 0xFFFF), (0xF2C0, value >> 16))
        for halfword in (
            opcode | half >> 12 | (half >> 11 & 1) << 10,
            (half >> 8 & 7) << 12 | register << 8 | half & 0xFF,
        )
    ]


def load(register, base):
    return [0x6800 | base << 3 | register]


def store(register, base, size=4):
    return [{4: 0x6000, 2: 0x8000, 1: 0x7000}[size] | base << 3 | register]


def add(register, number):
    return [0x3000 | register << 8 | number]


def subtract(register, number):
    return [0x3800 | register << 8 | number]


def compare(register, number):
    return [0x2800 | register << 8 | number]


def repeat_while_not_zero(body):
    return [*body, 0xD100 | -len(body) - 2 & 0xFF]


def poke(address, value, size=4):
    """Uses r0 and r1."""
    return [*constant(0, address), *constant(1, value), *store(1, 0, size)]


def increment(address):
    """Uses r0 and r1."""
    return [*constant(0, address), *load(1, 0), *add(1, 1), *store(1, 0)]


def program(main, handlers=None):
    """A vector table, and then the code. The handlers go by the number of their interrupt."""
    image = bytearray(0x2000)
    struct.pack_into("<II", image, 0, RAM.stop, MAIN | 1)
    struct.pack_into(f"<{len(main)}H", image, MAIN - PROGRAM_START, *main)
    for place, (interrupt, code) in enumerate((handlers or {}).items()):
        start = 0x1000 + place * _HANDLER_SIZE
        struct.pack_into("<I", image, 4 * (16 + interrupt), PROGRAM_START + start | 1)
        struct.pack_into(f"<{len(code)}H", image, start, *code)
    return bytes(image)


def uf2(image, start=PROGRAM_START):
    return b"".join(
        struct.pack(
            "<8sIII12x476sI", b"UF2\nWQ]\x9e", 0, start + at, 256, image[at : at + 256], 0x0AB16F30
        )
        for at in range(0, len(image), 256)
    )


class Probe:
    """A chip whose memory and registers a test reads and writes, as a debugger would."""

    def __init__(self, main=SLEEP_FOR_EVER, handlers=None, drive=b"", nvm=b"", entropy=0):
        self.expander = Expander(Wheels(Clock(0), "714010350"), Random(0), is_plugged_in=True)
        self.chip = Chip(program(main, handlers), drive, nvm, self.expander, entropy, (64, 32))
        self.chip.memory.mem_write(RAM.start, bytes(64))

    def run(self, seconds):
        self.chip.run_until(self.chip.timeline.now + round(seconds * SECOND))

    def read(self, address, size=4):
        return int.from_bytes(self.chip.memory.mem_read(address, size), "little")

    def write(self, address, value, size=4):
        self.chip.memory.mem_write(address, value.to_bytes(size, "little"))
