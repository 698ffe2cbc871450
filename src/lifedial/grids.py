"""Live and dead cells as a NumPy array of ones and zeros, which wraps at its edges."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

import rules
from explorer.world.grid import STANDARD
from explorer.world.grid import Grid as Size

Grid = NDArray[np.uint8]


def unpack(world: bytes, size: Size = STANDARD) -> Grid:
    return np.unpackbits(np.frombuffer(world, np.uint8)).reshape(size.height, size.width)


def pack(grid: Grid) -> bytes:
    return np.packbits(grid).tobytes()


def table_of(rule: int) -> Grid:
    return np.array(rules.table(rule), np.uint8)


def generations(grid: Grid, rule: int) -> Iterator[Grid]:
    """This grid, and then each that follows it, without end."""
    table = table_of(rule)
    while True:
        yield grid
        grid = table.take(cases(grid))


def cases(grid: Grid) -> Grid:
    """Each cell's neighbours + 10 * alive, which is its index into a rule's table."""
    tall = np.concatenate((grid[-1:], grid, grid[:1]))
    columns = tall[:-2] + tall[1:-1] + tall[2:]
    wide = np.concatenate((columns[:, -1:], columns, columns[:, :1]), axis=1)
    tallies: Grid = wide[:, :-2] + wide[:, 1:-1] + wide[:, 2:] + 9 * grid
    return tallies


def cropped(grid: Grid) -> Grid:
    """The smallest box that holds the live cells, which may lie across the edges."""
    return next(croppings(grid))


def croppings(grid: Grid) -> Iterator[Grid]:
    """Each way to cut the torus open along an empty row and column, the smallest box first."""
    for rows, columns in product(_spans(grid.any(axis=1)), _spans(grid.any(axis=0))):
        yield grid[np.ix_(rows, columns)]


def _spans(is_used: NDArray[np.bool_] | np.bool_) -> Iterator[NDArray[np.intp]]:
    """The places on a ring, in order, less each unused stretch in turn, from the longest."""
    used = np.flatnonzero(is_used)
    gaps = np.diff(used, prepend=used[-1] - is_used.size)
    for at in np.argsort(-gaps, kind="stable")[: max(1, np.count_nonzero(gaps > 1))]:
        yield (used[at] + np.arange(is_used.size - gaps[at] + 1)) % is_used.size
