"""Watches a run of the show, and says when it is no longer worth watching."""

from __future__ import annotations

from explorer.model.options import CELL, PATTERN, SHIPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.screen.panel import Panel
    from explorer.show.run import Run

LOOK_EVERY = 12  # generations, which hides periods 1, 2, 3, 4, 6 and 12
LEAST_NEWS = 24  # groups of four LEDs that differ from the look before
DULL_LOOKS = 2  # in a row. One with under half that news counts twice
LEAST_LIT, MOST_LIT = 4, 72  # per cent of the LEDs
GRACE = 24  # generations, in which a crowded start may thin out, and a small one grow
_PATTERN_GENERATIONS = 240  # for which even one that only blinks is shown


class DullRunDetector:
    """It counts in generations and not in seconds, so that a replay ends where the run did."""

    def __init__(self, run: Run, panel: Panel) -> None:
        self._run, self._panel = run, panel
        self._looked_at = -1
        pixels = memoryview(panel.picture.bitmap)
        before = memoryview(panel.picture.earlier_pixels)
        is_wide = panel.picture.bitmap.bits_per_value > 2 * panel.picture.scale
        # Four LEDs to an item.
        self._now, self._before = (
            (pixels.cast("H"), before.cast("H")) if is_wide else (pixels, before)
        )
        self._dull_looks = 0

    def has_turned_dull(self) -> bool:
        run = self._run
        start, generation = run.dial.options.start, run.generation
        if run.fate and run.fate.period == 1:
            return True
        if start == PATTERN:
            return bool(run.fate) and generation >= _PATTERN_GENERATIONS
        if run.fate and start not in (SHIPS, CELL):  # which are meant to go round and round
            return True
        if start == SHIPS or generation % LOOK_EVERY or generation == self._looked_at:
            return False
        self._looked_at = generation
        now, before, news = self._now, self._before, 0
        for at in range(len(now)):
            if before[at] != now[at]:
                before[at] = now[at]
                news += 1
        if generation < GRACE:
            return False
        lit, grid = sum(self._panel.meter.totals), self._panel.grid
        width, height = grid.width, grid.height
        leds = width * height
        least_news = min(LEAST_NEWS, LEAST_NEWS * leds // 2048)  # a small panel has less
        room = min(leds, 2 * min(width, height) ** 2)  # a blob is no larger on a long one
        is_dull = news < least_news or 100 * lit < LEAST_LIT * room
        self._dull_looks = self._dull_looks + 1 + (2 * news < least_news) if is_dull else 0
        # An owner who has chosen a crowded rule may have it.
        return self._dull_looks >= DULL_LOOKS or (bool(run.digits) and 100 * lit > MOST_LIT * leds)
