"""Live and dead cells as a NumPy array of ones and zeros, which wraps at its edges."""

from collections.abc import Iterator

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
    return grid[np.ix_(_span(grid.any(axis=1)), _span(grid.any(axis=0)))]


def _span(is_used: NDArray[np.bool_] | np.bool_) -> NDArray[np.intp]:
    """The places on a ring, in order, less its longest unused stretch."""
    used = np.flatnonzero(is_used)
    gaps = np.diff(used, prepend=used[-1] - is_used.size)
    start: int = used[gaps.argmax()]
    places: NDArray[np.intp] = np.arange(is_used.size - gaps.max() + 1)
    return (start + places) % is_used.size
