"""Times the pictures that a viewer gets, by the firmware's own flash guard.

The board guards what it shows. But a GIF may have other colours, and the simulator also steps back,
replays and skips. So their pictures pass a guard that has seen all those before.
"""

import numpy as np

from explorer.model import family
from explorer.model.grid import Grid
from explorer.screen.flash_guard import FlashGuard
from explorer.screen.meter import Meter
from explorer.screen.shades import live_colors
from lifedial.render import pictures
from lifedial.virtual.frame import Frame

_RETRY_SECONDS = 0.01


class Screen:
    def __init__(self, grid: Grid, lateness: float = 0) -> None:
        """`lateness` is the seconds by which one picture may be late, and the next on time."""
        self._guarded_second = 1 + lateness
        self._meter = Meter(grid)
        self._guard = FlashGuard(self._meter)
        self._family = -1
        self._now = 0.0
        self._shown: pictures.Pixels | None = None
        self._departures = (False, False)
        self._is_readout = False

    def wait_for(
        self, seconds: float, pixels: pictures.Pixels, frame: Frame | None, is_readout: bool = False
    ) -> float:
        """The seconds, no fewer than these, from the last picture until this one may be shown.

        A picture with no frame is text. As on the board, one readout of the wheels follows another
        at once.
        """
        since = self._now
        self._now += seconds
        if self._shown is not None and np.array_equal(pixels, self._shown):
            return seconds
        guard = self._guard
        if frame:
            self._look_at(pixels, frame)
            allows, record = guard.allows_world, guard.record_world
        else:
            allows, record = guard.allows_text, guard.record_text
        if not (is_readout and self._is_readout):
            while not allows(self._guard_ms):
                self._now += _RETRY_SECONDS
            record(self._guard_ms)
        self._shown, self._is_readout = pixels, is_readout
        return self._now - since

    @property
    def _guard_ms(self) -> int:
        return round(1000 * self._now / self._guarded_second)

    def _look_at(self, pixels: pictures.Pixels, frame: Frame) -> None:
        cells, colors = frame.cells, frame.colors
        bits = 2 if len(colors) <= 4 else 4
        packed = np.packbits(np.unpackbits(cells[..., None], axis=-1)[..., -bits:]).tobytes()
        if family.without_counts(frame.rule) != self._family:
            self._family, self._bitmap = family.without_counts(frame.rule), bytearray(packed)
            self._meter.watch(memoryview(self._bitmap), colors, live_colors(frame.rule), 1)
        self._bitmap[:] = packed
        self._meter.read()
        # The guard sees only the cells: not words over them, and not a fade or a dimmed panel.
        has_words = not np.array_equal(pixels.any(axis=-1), cells > 0)
        departures = has_words, not np.array_equal(pixels, pictures.leds(cells, frame.colors))
        if departures != self._departures:
            self._guard.lose_track()
        self._departures = departures
