"""The S3's core for square cells, if the rule is not Life-like. Each operation is on a whole plane.

Its planes are those of fading.py, and so are its circuits for the cells that fade.
"""

from __future__ import annotations

from ulab import numpy as np

from explorer.cores.fading import age_digits, with_known_ages
from explorer.cores.s3.arrays import ZERO, ArrayCircuit, Spreader
from explorer.cores.s3.larger_step import LargerStep
from explorer.cores.s3.ring_step import RingStep
from explorer.cores.wiring_pictures import ageing, shading
from explorer.cores.words import blank, fill
from explorer.model import family

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from displayio import Bitmap

    from explorer.cores.formula import Plane
    from explorer.cores.words import Words
    from explorer.model.grid import Grid

    class Step(Protocol):
        def next_cells(self, alive: Plane, none: Plane, full: Plane) -> Plane:
            """The living, but for any fading. The last two are planes of no cells and of all."""


_STEPS: dict[int, Callable[[int, Grid], Step]] = {
    family.TOTALISTIC: RingStep,
    family.ISOTROPIC: RingStep,
    family.LARGER: LargerStep,
}


class PlaneCore:
    _step: Step

    def __init__(self, grid: Grid, bitmap: Bitmap, states: int) -> None:
        self._grid, self._bitmap, self._rule = grid, bitmap, -1
        self._oldest = oldest = states - 2
        digits, size = age_digits(oldest), max(1, grid.width // 16) * grid.height
        self._blanks = np.zeros(size, dtype=np.uint16), np.full(size, 0xFFFF, dtype=np.uint16)
        # Two generations: each as words, and as an array for each plane of those.
        self._words, self._words_before = blank((1 + digits) * size), blank((1 + digits) * size)
        self._planes, self._before = _planes(self._words, size), _planes(self._words_before, size)
        if oldest:
            self._age = ageing(oldest, digits, 1, ArrayCircuit)
            self._shade = shading(oldest, digits, 1, ArrayCircuit)
        self._spreader = Spreader(4 if oldest else 2)

    def start(self, rule: int, world: bytes) -> None:
        if rule != self._rule:
            self._rule, self._step = rule, self._step_of(rule)
        self.fill(world)

    def fill(self, world: bytes) -> None:
        grid = self._grid
        fill(self._words, with_known_ages(world, grid.world_bytes, self._oldest), grid.width)
        fill(self._words_before, b"", grid.width)

    def step(self) -> None:
        old = self._planes
        self._words, self._words_before = self._words_before, self._words
        self._planes, self._before = self._before, old
        new = [self._step.next_cells(old[0], *self._blanks)] + old[1:]
        if self._oldest:
            self._age(old, new, 0, *self._blanks)
        for plane, cells in zip(self._planes, new):
            plane *= ZERO
            plane += cells

    def paint(self) -> None:
        digits = [self._before[0], self._planes[0]]
        if self._oldest:
            ones, twos, fours = [None], [None], [None]
            self._shade(self._before, self._planes, ones, twos, fours, 0, *self._blanks)
            digits = fours + twos + ones
        self._show(self._spreader.pixels(digits))
        self._bitmap.dirty()

    def state(self) -> Words:
        return self._words

    def _step_of(self, rule: int) -> Step:
        return _STEPS[family.space(rule)](rule, self._grid)

    def _show(self, pixels: bytearray) -> None:
        """There is one for each cell."""
        memoryview(self._bitmap)[:] = pixels


def _planes(words: Words, size: int) -> list[Plane]:
    whole = np.frombuffer(words, dtype=np.uint16)
    return [whole[first : first + size] for first in range(0, len(words), size)]
