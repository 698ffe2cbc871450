"""Splits a settled pattern into objects that each do alone just what they do in company."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lifedial.engines.plane import STATE, Cells, Plane
from lifedial.engines.torus import Torus
from lifedial.worlds import States

_MOST_SPELLS = 8  # of the quiet that is waited for

# The number of the object that a cell belongs to, or 0 if it is dead.
Labels = NDArray[np.int32]
Space = Plane | Torus


def split(cells: Cells, space: Space, tables: Sequence[States], quiet: int) -> list[Cells]:
    """Start with each cell as an object, run the pattern, and join the objects that meet.

    The generations follow `tables` in turn, until none has met another for `quiet` of them. The
    objects come back at that later generation.
    """
    labels = np.arange(1, len(cells) + 1, dtype=np.int32)
    seen: set[bytes] = set()
    for _ in range(0, _MOST_SPELLS * quiet, len(tables)):
        if len(seen) * len(tables) >= quiet or (labels == labels[:1]).all():
            break
        if (moment := cells.tobytes() + labels.tobytes()) in seen:
            break
        seen.add(moment)
        for table in tables:
            cells, labels, has_joined = _step(cells, labels, space, table)
            if has_joined:
                seen.clear()
    order = np.argsort(labels, kind="stable")
    return np.split(cells[order], np.flatnonzero(np.diff(labels[order])) + 1) if len(cells) else []


def _step(cells: Cells, labels: Labels, space: Space, table: States) -> tuple[Cells, Labels, bool]:
    own, is_alive = cells & ~STATE, cells & STATE == 1
    near = space.around(cells[is_alive])
    places, at = np.unique(np.concatenate((own, near.ravel())), return_inverse=True)
    own_at, near_at = at[: len(own)], at[len(own) :]
    before = np.zeros_like(places)
    before[own_at] = cells & STATE
    counts = np.bincount(near_at, minlength=len(places))
    after = table[before, counts]

    # A column for each place: the label of its own cell, and below it those of its live neighbours.
    around = np.zeros((counts.max(initial=0) + 1, len(places)), np.int32)
    around[0, own_at] = labels
    order = np.argsort(near_at)
    columns = near_at[order]
    rows = np.arange(len(order)) + 1 - (np.cumsum(counts) - counts)[columns]
    around[rows, columns] = labels[is_alive][order // near.shape[1]]

    has_joined = False
    while (meetings := _meetings(around, after, table[0])).size:
        around, has_joined = _renumbering(meetings, around.max()).take(around), True
    return (places + after)[after > 0], around.max(axis=0)[after > 0], has_joined


def _meetings(around: Labels, after: States, births: States) -> Labels:
    """The neighbourhoods in which objects touch, cause a birth together, or prevent one."""
    is_shared = ((around != around.max(axis=0)) & (around > 0)).any(axis=0)
    shared: Labels = around[:, is_shared]
    if not shared.size:
        return shared
    share = (shared[1:, None] == shared[1:]).sum(axis=0) * (shared[1:] > 0)
    is_touch = shared[0] > 0
    is_meeting = is_touch | (after[is_shared] > 0) | births[share].any(axis=0)
    # Pieces of one object can crowd a cell beside a bystander, so the clearest cases go first.
    objects = np.count_nonzero(np.diff(np.sort(shared, axis=0), axis=0, prepend=0), axis=0)
    doubt = np.where(is_touch, 0, objects)
    return shared[:, is_meeting & (doubt == doubt.min(initial=len(shared), where=is_meeting))]


def _renumbering(meetings: Labels, highest: int) -> Labels:
    """For each object's number, a higher one that it has met, if there is one."""
    numbers = np.arange(highest + 1, dtype=np.int32)
    np.maximum.at(numbers, meetings, np.where(meetings, meetings.max(axis=0), 0))
    while (numbers != numbers[numbers]).any():
        numbers = numbers[numbers]
    return numbers
