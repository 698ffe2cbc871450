"""Nine BCD thumbwheels behind an MCP23017: scanning them, and waiting for them to rest."""

from __future__ import annotations

from adafruit_mcp230xx.mcp23017 import MCP23017

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from busio import I2C

# The expander's pins: 0 to 7 are GPA0 to GPA7, and 8 to 15 are GPB0 to GPB7.
DATA_PINS = (0, 1, 2, 3)  # the lines worth 1, 2, 4 and 8
COMMON_PINS = (4, 5, 6, 8, 9, 10, 11, 12, 13)  # wheels 1 to 9

_DATA = sum(1 << pin for pin in DATA_PINS)
# A common floats as an input until its turn. The other pins stay outputs, as GPA7 and GPB7 must.
_INPUTS = _DATA + sum(1 << pin for pin in COMMON_PINS)
_TURNS = [_INPUTS ^ 1 << pin for pin in COMMON_PINS]

_REST_MS = 400
_RETRY_MS = 250
_LOST_MS = 1000

# What a poll can report.
FOUND, MISSING, TURNED, SETTLED = range(1, 5)


class Thumbwheels:
    def __init__(self, bus: Callable[[], I2C], address: int, complement: bool, digits: str) -> None:
        self.digits = digits  # where the wheels last rested
        self.contacts: list[int] | None = None  # each wheel's closed contacts, as last read
        self.is_present: bool | None = None
        self.idle_ms = 0  # the least time between scans, while no wheel moves
        self._bus, self._address = bus, address
        self._complement = 0b1111 if complement else 0
        self._expander: MCP23017 | None = None
        self._scanned = [0] * len(COMMON_PINS)
        self._heard_at = 0
        self._scan_at = 0
        self._rested_at: int | None = None

    def showing(self) -> str:
        """The digits as the wheels stand now, with ? for one that is between two."""
        codes = (closed ^ self._complement for closed in self.contacts or ())
        return "".join(str(code) if code < 10 else "?" for code in codes)

    def poll(self, now: int) -> int | None:
        if now < self._scan_at:
            return None
        try:
            contacts = self._scan()
            if contacts != self.contacts:
                # It takes two scans that agree to move a wheel, so one bad read changes nothing.
                contacts = list(contacts)
                if contacts != self._scan():
                    return None
        except (OSError, RuntimeError, ValueError):
            return self._lose(now)
        self._heard_at = now
        moved = contacts != self.contacts
        if moved:
            # Wheels that are read for the first time have been resting all along.
            self._rested_at = now + (_REST_MS if self.contacts else 0)
            self.contacts = contacts
        if not self.is_present:
            self.is_present = True
            return FOUND
        if moved:
            return TURNED
        if self._rested_at is None:
            self._scan_at = now + self.idle_ms
        if self._rested_at is None or now < self._rested_at:
            return None
        self._rested_at = None
        pairs = zip(self.digits, self.showing())
        self.digits = "".join(old if new == "?" else new for old, new in pairs)
        return SETTLED

    def _scan(self) -> list[int]:
        """The next scan fills the same list."""
        expander = self._expander = self._expander or self._set_up()
        for wheel in range(len(_TURNS)):
            expander.iodir = _TURNS[wheel]
            self._scanned[wheel] = ~expander.gpioa & _DATA
        expander.iodir = _INPUTS
        # After a brown-out the chip answers as usual, but has forgotten its pull-ups.
        if expander.gppua != _DATA:
            raise OSError
        return self._scanned

    def _set_up(self) -> MCP23017:
        expander = MCP23017(self._bus(), self._address, reset=False)
        expander.gpio = 0  # so that a common is low whenever it is an output
        expander.iodir = _INPUTS
        expander.ipol = 0
        expander.gppu = _DATA
        return expander

    def _lose(self, now: int) -> int | None:
        """Set the expander up afresh soon, and report it missing if that keeps failing."""
        self._expander = None
        self._scan_at = now + _RETRY_MS
        if self.is_present is False or (self.is_present and now - self._heard_at < _LOST_MS):
            return None
        self.is_present = False
        return MISSING
