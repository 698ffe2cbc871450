"""The watchdog, which resets the chip unless it is fed."""

from lifedial.emulator.meter import SECOND
from lifedial.emulator.peripherals.registers import Registers
from lifedial.emulator.timeline import Event, Timeline

CTRLA, CONFIG, CLEAR = 0, 1, 0x0C
ENABLE, FOOD = 2, 0xA5


class Watchdog(Registers):
    def __init__(self, timeline: Timeline, bite: Event) -> None:
        super().__init__()
        self._timeline = timeline
        self._bite = bite

    def write(self, offset: int, size: int, value: int) -> None:
        super().write(offset, size, value)
        if not self._bytes[CTRLA] & ENABLE:
            self._timeline.cancel(self._bite)
        elif offset == CLEAR and value != FOOD:
            self._bite()
        elif offset in (CTRLA, CLEAR):
            cycles = 8 << (self._bytes[CONFIG] & 15)
            self._timeline.call_at(self._timeline.now + cycles * SECOND // 1024, self._bite)
