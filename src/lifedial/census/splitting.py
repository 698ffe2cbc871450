"""Splits a settled world into objects that each do on their own just what they do in company."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lifedial.grids import Grid, cases

MAX_WATCHED = 1024  # generations in which to see whether two objects ever meet

# For each cell, the number of the object that it belongs to, or 0 if it is dead.
Labels = NDArray[np.int16]


def split(grid: Grid, tables: Sequence[Grid]) -> list[Grid]:
    """Start with each live cell as an object, run the world, and join the objects that meet.

    The generations follow `tables` in turn. The objects come back at a later generation.
    """
    places = np.arange(grid.size).reshape(grid.shape)
    # Column n holds the place of cell n, and below it those of its eight neighbours.
    nearby = np.array(
        [np.roll(places, (y, x), (0, 1)).ravel() for y in (0, 1, -1) for x in (0, 1, -1)]
    )
    labels = (grid * (places + 1)).astype(np.int16).ravel()
    seen: set[bytes] = set()
    while len(seen) < MAX_WATCHED and labels.tobytes() not in seen:
        seen.add(labels.tobytes())
        for table in tables:
            grid = table.take(cases(grid))
            around = labels.take(nearby)
            while (meetings := _meetings(around, grid, table)).size:
                around = _renumbering(meetings, grid.size).take(around)
            labels = around.max(axis=0) * grid.ravel()
    numbers = np.unique(labels[labels > 0])
    return [(labels == number).astype(np.uint8).reshape(grid.shape) for number in numbers]


def _meetings(around: Labels, next_grid: Grid, table: Grid) -> Labels:
    """The neighbourhoods in which objects touch, cause a birth together, or prevent one."""
    is_shared = ((around != around.max(axis=0)) & (around > 0)).any(axis=0)
    shared: Labels = around[:, is_shared]
    if not shared.size:
        return shared
    share = (shared[:, None] == shared).sum(axis=0) * (shared > 0)
    is_touch = shared[0] > 0
    is_meeting = is_touch | (next_grid.ravel()[is_shared] > 0) | table[share].any(axis=0)
    # Pieces of one object can crowd a cell beside a bystander, so the clearest cases go first.
    objects = np.count_nonzero(np.diff(np.sort(shared, axis=0), axis=0, prepend=0), axis=0)
    doubt = np.where(is_touch, 0, objects)
    return shared[:, is_meeting & (doubt == doubt.min(initial=9, where=is_meeting))]


def _renumbering(meetings: Labels, cells: int) -> Labels:
    """For each object's number, a higher one that it has met, if there is one."""
    numbers = np.arange(cells + 1, dtype=np.int16)
    np.maximum.at(numbers, meetings, np.where(meetings, meetings.max(axis=0), 0))
    while (numbers != numbers[numbers]).any():
        numbers = numbers[numbers]
    return numbers
