"""The USB device controller. Its other side is a packet at a time, for the computer to use."""

import struct
from collections.abc import Callable

from unicorn.unicorn_py3.unicorn import Uc

from lifedial.emulator.peripherals.registers import Registers
from lifedial.emulator.peripherals.system import Line

CTRLA, SYNCBUSY, CTRLB = 0, 2, 8
INTENCLR, INTENSET, INTFLAG, EPINTSMRY, DESCADD = 0x14, 0x18, 0x1C, 0x20, 0x24
ENDPOINTS, ENDPOINT_SIZE = 0x100, 0x20
EPSTATUSCLR, EPSTATUSSET, EPSTATUS, EPINTFLAG, EPINTENCLR, EPINTENSET = range(4, 10)
ENABLE, END_OF_RESET = 2, 8
OUT_DONE, IN_DONE, SETUP_RECEIVED = 1, 2, 0x10  # in EPINTFLAG
OUT_FULL, IN_FULL = 0x40, 0x80  # in EPSTATUS
PACKET = 64

_SOFTWARE_RESET = _DETACH = 1
_BANK = struct.Struct("<II")  # in RAM: a buffer's address, and PCKSIZE
_BYTE_COUNT = 0x3FFF
_EVERY_ENDPOINT = range(ENDPOINTS, ENDPOINTS + 8 * ENDPOINT_SIZE, ENDPOINT_SIZE)
# A write to each of these sets or clears bits of another register.
_SETS = {INTENSET: INTENSET} | {
    base + written: base + changed
    for base in _EVERY_ENDPOINT
    for written, changed in ((EPSTATUSSET, EPSTATUS), (EPINTENSET, EPINTENSET))
}
_CLEARS = {INTENCLR: INTENSET, INTFLAG: INTFLAG} | {
    base + written: base + changed
    for base in _EVERY_ENDPOINT
    for written, changed in (
        (EPSTATUSCLR, EPSTATUS),
        (EPINTENCLR, EPINTENSET),
        (EPINTFLAG, EPINTFLAG),
    )
}


class Usb(Registers):
    def __init__(self, memory: Uc, line: Line) -> None:
        super().__init__()
        self.on_write: Callable[[], None] = lambda: None
        self._memory = memory
        self._line = line
        self._is_resetting = False

    def read(self, offset: int, size: int) -> int:
        if offset == SYNCBUSY:  # the driver waits to see a reset begin, and then end
            was_resetting, self._is_resetting = self._is_resetting, False
            return was_resetting
        return self._summary() if offset == EPINTSMRY else super().read(offset, size)

    def write(self, offset: int, size: int, value: int) -> None:
        if offset in _SETS:
            self._bytes[_SETS[offset]] |= value & 0xFF
        elif offset in _CLEARS:
            self._bytes[_CLEARS[offset]] &= ~value
        elif offset == CTRLA and value & _SOFTWARE_RESET:
            self.reset()
            self._is_resetting = True
        else:
            super().write(offset, size, value)
        self._update_line()
        self.on_write()

    @property
    def is_attached(self) -> bool:
        return bool(self._bytes[CTRLA] & ENABLE and not self._bytes[CTRLB] & _DETACH)

    def reset_bus(self) -> None:
        self._bytes[INTFLAG] |= END_OF_RESET
        self._update_line()

    def send_setup(self, request: bytes) -> None:
        self._bytes[ENDPOINTS + EPSTATUS] = OUT_FULL
        self._fill_bank(0, request)
        self._flag(0, SETUP_RECEIVED)

    def send(self, endpoint: int, packet: bytes) -> bool:
        """False if the program has no room for it yet."""
        base = ENDPOINTS + endpoint * ENDPOINT_SIZE
        if self._bytes[base + EPSTATUS] & OUT_FULL or self._bytes[base + EPINTFLAG] & OUT_DONE:
            return False
        self._bytes[base + EPSTATUS] |= OUT_FULL
        self._fill_bank(endpoint, packet)
        self._flag(endpoint, OUT_DONE)
        return True

    def receive(self, endpoint: int) -> bytes | None:
        """What the program has ready to send, if anything."""
        status = ENDPOINTS + endpoint * ENDPOINT_SIZE + EPSTATUS
        if not self._bytes[status] & IN_FULL:
            return None
        self._bytes[status] &= ~IN_FULL
        address, sizes = _BANK.unpack(self._memory.mem_read(self._bank(endpoint, 1), _BANK.size))
        self._flag(endpoint, IN_DONE)
        count = sizes & _BYTE_COUNT
        return bytes(self._memory.mem_read(address, count)) if count else b""

    def _bank(self, endpoint: int, bank: int) -> int:
        return super().read(DESCADD, 4) + 32 * endpoint + 16 * bank

    def _fill_bank(self, endpoint: int, packet: bytes) -> None:
        bank = self._bank(endpoint, 0)
        address, sizes = _BANK.unpack(self._memory.mem_read(bank, _BANK.size))
        if packet:
            self._memory.mem_write(address, packet)
        self._memory.mem_write(bank, _BANK.pack(address, sizes & ~_BYTE_COUNT | len(packet)))

    def _flag(self, endpoint: int, flag: int) -> None:
        self._bytes[ENDPOINTS + endpoint * ENDPOINT_SIZE + EPINTFLAG] |= flag
        self._update_line()

    def _summary(self) -> int:
        return sum(
            1 << endpoint
            for endpoint, base in enumerate(_EVERY_ENDPOINT)
            if self._bytes[base + EPINTFLAG] & self._bytes[base + EPINTENSET]
        )

    def _update_line(self) -> None:
        self._line(self._bytes[INTFLAG] & self._bytes[INTENSET] or self._summary())
