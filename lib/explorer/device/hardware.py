"""Opens the Matrix Portal's hardware, but for its display, and hands the parts inward."""

from __future__ import annotations

import os
import sys
import time

import board
import busio
import keypad
import microcontroller
import supervisor
from adafruit_mcp230xx.mcp23017 import MCP23017
from adafruit_ticks import ticks_diff, ticks_ms
from watchdog import WatchDogMode

from explorer.device import restarts
from explorer.screen.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebufferio import FramebufferDisplay

    from explorer.files.settings import Settings

_WATCHDOG_SECONDS = 16  # the most that the M4 allows
_TEND_MS = 250


class Hardware:
    def __init__(self, display: FramebufferDisplay, settings: Settings) -> None:
        self._ticks = ticks_ms()
        self._uptime = 0
        self._tend_at = 0
        self._is_steady = False
        self._address = settings.expander_address
        self._byte = bytearray(1)
        self._i2c = None
        self.panel = Panel(display, settings, self.now)
        self.keys = keypad.Keys((board.BUTTON_UP, board.BUTTON_DOWN), value_when_pressed=False)
        self.nvm = microcontroller.nvm

    def now(self) -> int:
        """Milliseconds since the start. The board's ticks wrap here, and nowhere else."""
        ticks = ticks_ms()
        self._uptime += ticks_diff(ticks, self._ticks)
        self._ticks = ticks
        return self._uptime

    def sleep_until(self, due: int) -> None:
        if self._uptime >= self._tend_at:
            self._tend_at = self._uptime + _TEND_MS
            self._tend_watchdog()
            if not self._is_steady and self._uptime > restarts.STEADY_MS:
                self._is_steady = True
                restarts.set_count(0)
        time.sleep(max(0, due - self.now()) / 1000)

    def connect_expander(self) -> MCP23017:
        # At the usual 100 kHz, scanning the wheels would take a quarter of the board's time.
        self._i2c = self._i2c or busio.I2C(board.SCL, board.SDA, frequency=400_000)
        # The driver's own reset would make inputs of GPA7 and GPB7.
        return MCP23017(self._i2c, self._address, reset=False)

    def typed_byte(self) -> int | None:
        if not supervisor.runtime.serial_bytes_available:
            return None
        # read(1) would wait for the rest of a character that may never come.
        sys.stdin.readinto(self._byte)  # type: ignore[union-attr]
        return self._byte[0]

    def random_seed(self) -> int:
        return int.from_bytes(os.urandom(3), "big")

    def restart(self) -> None:
        """Run code.py again, in a fresh heap."""
        microcontroller.watchdog.mode = None
        supervisor.reload()

    def _tend_watchdog(self) -> None:
        """Reset a hung board on a wall, but never one whose drive a computer may be writing."""
        watchdog = microcontroller.watchdog
        if supervisor.runtime.usb_connected:
            watchdog.mode = None
        elif watchdog.mode == WatchDogMode.RESET:
            watchdog.feed()
        else:
            watchdog.timeout = _WATCHDOG_SECONDS
            watchdog.mode = WatchDogMode.RESET
