"""Runs one object by itself, to find its period and how fast it moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from math import gcd

import numpy as np

from lifedial.grids import Grid, cases, croppings


@dataclass(frozen=True, eq=False)
class Cycle:
    period: int
    speed: str | None
    fewest_cells: int
    shape: Grid | None  # as it lies on a plane, or None if it needs the torus


def find_cycle(start: Grid, tables: Sequence[Grid], budget: Iterator[int]) -> Cycle | None:
    """Run it until it has its first shape again, anywhere. A generation takes one from `budget`."""
    fewest_cells = int(start.sum())
    smallest = start  # of the phases from which `tables` begin
    its_cases = cases(start)
    first_tally = np.bincount(its_cases.ravel()).tolist()
    for period, (table, _) in enumerate(zip(cycle(tables), budget), 1):
        grid = table.take(its_cases)
        its_cases = cases(grid)
        tally = np.bincount(its_cases.ravel()).tolist()
        fewest_cells = min(fewest_cells, sum(tally[10:]))
        if period % len(tables):
            continue
        smallest = min(smallest, grid, key=np.count_nonzero)
        if tally != first_tally:
            continue
        overlaps = np.fft.irfft2(np.fft.rfft2(grid) * np.fft.rfft2(start).conj())
        fits = np.argwhere(overlaps > start.sum() - 0.5).tolist()
        # The widest gap may lie inside the object, as between a shuttle and its blocks, and in a
        # larger phase, sparks may close the gap outside it.
        for shape in croppings(smallest) if fits else ():
            if move := _move_on_plane(shape, tables, period, sum(start.shape)):
                return Cycle(period, _speed(*move, period), fewest_cells, shape)
        if move := _move_on_torus(fits, *start.shape):
            return Cycle(period, _speed(*move, period), fewest_cells, shape=None)
    return None


def _move_on_plane(
    shape: Grid, tables: Sequence[Grid], period: int, reach: int
) -> tuple[int, int] | None:
    """The torus hides which way round a move went. None if the shape does not recur without it."""
    grid, across, down = shape, 0, 0
    for table in islice(cycle(tables), period):
        grid = table.take(cases(np.pad(grid, 1)))
        ys, xs = np.nonzero(grid)
        if not ys.size or max(np.ptp(xs), np.ptp(ys)) >= reach:
            return None
        grid = grid[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
        across, down = across + int(xs.min()) - 1, down + int(ys.min()) - 1
    return (abs(across), abs(down)) if np.array_equal(grid, shape) else None


def _move_on_torus(fits: list[list[int]], height: int, width: int) -> tuple[int, int] | None:
    """The shortest of the moves that bring a shape onto its later self."""
    if [0, 0] in fits:
        return 0, 0
    # Stripes that swap places fit a move one way as well as the other: they are not moving.
    either_way = {(-y % height, -x % width) for y, x in fits}
    moves = [(min(x, width - x), min(y, height - y)) for y, x in fits if (y, x) not in either_way]
    return min(moves, key=sum, default=None)


def _speed(across: int, down: int, period: int) -> str | None:
    """In the usual notation, where c is one cell in each generation."""
    short, long = sorted((across, down))
    if not long:
        return None
    if 0 < short < long:
        return f"({long},{short})c/{period} oblique"
    common = gcd(long, period)
    cells = "" if long == common else long // common
    generations = "" if period == common else f"/{period // common}"
    return f"{cells}c{generations} {'diagonal' if short else 'orthogonal'}"
