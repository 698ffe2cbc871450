"""The chip's time: what is due when, and where the time has gone that no instruction took."""

from collections import Counter
from collections.abc import Callable
from enum import Enum

from lifedial.emulator.meter import INSTRUCTION, Meter

Event = Callable[[], None]

_NEVER = 1 << 62


class Wait(Enum):
    ASLEEP = "asleep, or watching the clock"
    SPINNING = "spinning on a flag, as a refresh does until the scan ends"
    ON_BUS = "polling for a byte on the I2C bus"


class Timeline:
    def __init__(self) -> None:
        self.meter = Meter()
        self.waited: Counter[Wait] = Counter()  # ticks
        self.next_due = _NEVER
        self._skipped = 0
        self._due: dict[Event, int] = {}

    @property
    def now(self) -> int:
        return self.meter.now

    @property
    def instructions(self) -> int:
        return (self.meter.now - self._skipped) // INSTRUCTION

    def call_at(self, when: int, event: Event) -> None:
        """This takes the place of any earlier call for the same event."""
        self._due[event] = when
        if when < self.next_due:
            self.next_due = when
            if when < self.meter.deadline:
                self.meter.deadline = when

    def cancel(self, event: Event) -> None:
        self._due.pop(event, None)

    def cancel_all(self) -> None:
        self._due.clear()

    def stop_soon(self) -> None:
        """End the processor's stretch before its next block."""
        self.meter.deadline = 0

    def skip_to(self, when: int, wait: Wait) -> None:
        """Let time pass with no instructions, but never past the next thing that is due."""
        meter = self.meter
        ticks = min(when, meter.deadline) - meter.now
        if ticks > 0:
            meter.now += ticks
            self._skipped += ticks
            self.waited[wait] += ticks

    def call_what_is_due(self) -> None:
        while self._due:
            event = min(self._due, key=self._due.__getitem__)
            self.next_due = self._due[event]
            if self.next_due > self.meter.now:
                return
            del self._due[event]
            event()
        self.next_due = _NEVER
