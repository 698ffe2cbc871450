"""Runs one pattern by itself on the unbounded plane, until it has its first shape again."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lifedial.engines.plane import Cells, Plane, Points, points_of
from lifedial.worlds import States

MOST_PERIOD = 4096

# No phase of an object is taken to outgrow the first by more than this factor and these cells.
_MOST_GROWTH, _SPARE_CELLS = 8, 1000


@dataclass(frozen=True, eq=False)
class Orbit:
    generations: list[Cells]  # of one period
    move: Points  # x, y and z, in that time

    @property
    def period(self) -> int:
        return len(self.generations)


def orbit_of(
    start: Cells, plane: Plane, tables: Sequence[States], most_period: int = MOST_PERIOD
) -> Orbit | None:
    """None if it dies, explodes, or does not come back in time."""
    return _orbit(start, plane, tables, most_period, _MOST_GROWTH * len(start) + _SPARE_CELLS)


def known_orbit(
    start: Cells, plane: Plane, tables: Sequence[States], most_period: int = MOST_PERIOD
) -> Orbit:
    """Of a pattern that has been seen to come back, however much it grows on the way."""
    orbit = _orbit(start, plane, tables, most_period, math.inf)
    assert orbit
    return orbit


def _orbit(
    start: Cells, plane: Plane, tables: Sequence[States], most_period: int, most_cells: float
) -> Orbit | None:
    generations: list[Cells] = []
    cells = start
    while 0 < len(cells) <= most_cells and len(generations) < most_period:
        for table in tables:
            generations.append(cells)
            cells = plane.step(cells, table)
        if len(cells) == len(start) and plane.form(cells) == plane.form(start):
            first, last = points_of(np.array([start[0], cells[0]]))
            return Orbit(generations, last - first)
    return None
