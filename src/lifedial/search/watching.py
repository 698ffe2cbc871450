"""Watches a pattern to prove that it has settled, and sorts its cells into clusters.

Cells are one cluster if they touch, or share a neighbour crowded enough for a birth. So clusters
do alone what they do in company. If each comes back to its shape, and none is on course for
another, that goes on for ever.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.model import family
from lifedial.census import foresight
from lifedial.engines.cell_list import (
    CASE,
    LABEL,
    PER_STATE,
    PLACE,
    CellList,
    apply_rule,
    count_neighbours,
    shape_of,
)
from lifedial.engines.compiling import inner
from lifedial.engines.lookups import Numbers, root_of, row_for, scrambled
from lifedial.engines.plane import FIELD, STATE, X, Y, reach_of, tables_of
from lifedial.worlds import has_rings

THEN, NOW = range(2)
_FIRST_WAIT = 4
_FAR = 1 << 62
_ONWARD = 1 << X, (1 << Y) - (1 << X), 1 << Y, (1 << Y) + (1 << X)  # half of the neighbours

_may_meet = inner(foresight.may_meet)


class Watch(NamedTuple):
    """All but the snapshot are by label. Labels start at 1, and a cluster has its root's."""

    parents: Numbers
    snapshot: Numbers  # cells, and their labels
    anchors: Numbers  # THEN and NOW, as `Plane.anchor`
    forms: Numbers  # THEN and NOW: a hash that is the same wherever the cluster is, or 0
    extents: Numbers  # since the snapshot: the lowest x, y and z, and the highest
    boxes: NDArray[np.float64]
    is_crowded: NDArray[np.bool_]  # by case: it has a cell, or enough neighbours for a birth
    reach: int
    beat: int  # the background's period


def new_watch(rule: int, most_cells: int) -> Watch:
    tables, labels = tables_of(rule), most_cells + 1
    cases = np.arange(family.MOST_STATES * PER_STATE)
    counts = np.bitwise_count(cases) if has_rings(tables[0]) else cases
    fewest = counts[np.flatnonzero(tables[0][0] | tables[-1][0])].astype(int).min(initial=PER_STATE)
    return Watch(
        parents=np.zeros(labels, np.int64),
        snapshot=np.zeros((2, labels), np.int64),
        anchors=np.zeros((2, labels), np.int64),
        forms=np.zeros((2, labels), np.int64),
        extents=np.zeros((labels, 2, 3), np.int64),
        boxes=np.zeros((labels, 3, 3)),
        is_crowded=(counts >= fewest) | (cases >= PER_STATE),
        reach=reach_of(rule),
        beat=len(tables),
    )


@inner
def watch_list(
    watch: Watch, world: CellList, population: int, patience: int
) -> tuple[int, int, bool]:
    """Run it for up to `patience` generations. Gives those run, its population, and if it settled.

    If so, each of the world's labels is a root, and `watch.forms[NOW]` has the clusters' forms.
    """
    cells, labels, snapshot = world.cells, world.labels, watch.snapshot
    end = population + 1  # of the labels
    for number in range(population):
        labels[number] = watch.parents[number + 1] = number + 1
    generation = next_snapshot = first_population = 0
    while generation < patience and population < len(cells):
        # Sparks take a while to be tied to their objects, so it starts again at growing intervals.
        if generation == next_snapshot:
            next_snapshot, first_population = 2 * generation + _FIRST_WAIT, population
            for number in range(population):
                snapshot[0, number], snapshot[1, number] = cells[number], labels[number]
            _clear_extents(watch.extents, end)
        _widen_extents(watch.extents, cells, labels, population)
        used = count_neighbours(world, population)
        _join(watch, world, population)
        population = apply_rule(world, used, generation)
        generation += 1
        is_in_step = population == first_population and generation % watch.beat == 0
        if is_in_step and _has_recurred(watch, world, population, end):
            return generation, population, not _are_on_course(watch, end)
    return generation, population, False


@inner
def watch_stride(
    watch: Watch, world: CellList, population: int, stirred: Numbers, is_asleep: bool
) -> bool:
    """The same, and far sooner, for squares that recur in the one stride since the snapshot.

    `stirred` has every place that had a cell in it, or was crowded. Those that touch are a cluster.
    What `is_asleep` is known to have settled, and needs no snapshot.
    """
    cells, labels, snapshot, sites = world.cells, world.labels, watch.snapshot, world.sites
    parents, end, bits = watch.parents, len(stirred) + 1, 4
    while 1 << bits < 8 * len(stirred):
        bits += 1
    for number in range(len(stirred)):
        world.in_use[number] = row = row_for(sites, bits, stirred[number])
        sites[row, PLACE] = stirred[number]
        sites[row, LABEL] = parents[number + 1] = number + 1
    for number in range(len(stirred)):
        label = root_of(parents, number + 1)
        for step in _ONWARD:
            other = sites[row_for(sites, bits, stirred[number] + step), LABEL]
            parents[root_of(parents, other)] = label if other else 0
    for number in range(population):
        labels[number] = sites[row_for(sites, bits, cells[number]), LABEL]
    for number in range(0 if is_asleep else population):
        snapshot[1, number] = sites[row_for(sites, bits, snapshot[0, number]), LABEL]
    for row in world.in_use[: len(stirred)]:
        sites[row, PLACE] = sites[row, LABEL] = 0
    if is_asleep:
        _describe(watch, world, int(NOW), cells, labels, population, end)
        return True
    if not _has_recurred(watch, world, population, end):
        return False
    _clear_extents(watch.extents, end)
    _widen_extents(watch.extents, stirred, parents[1:], len(stirred))
    return not _are_on_course(watch, end)


@inner
def _join(watch: Watch, world: CellList, population: int) -> None:
    parents, sites, touched = watch.parents, world.sites, world.touched
    for number in range(population):
        label = root_of(parents, world.labels[number])
        for step in range(touched.shape[1] if world.cells[number] & STATE == 1 else 1):
            row = touched[number, step]
            other = sites[row, LABEL]
            sites[row, LABEL] = label
            if watch.is_crowded[sites[row, CASE]] & (other != 0) & (other != label):
                parents[root_of(parents, other)] = label


@inner
def _describe(
    watch: Watch,
    world: CellList,
    when: int,
    cells: Numbers,
    labels: Numbers,
    population: int,
    end: int,
) -> None:
    anchors, forms = watch.anchors[when], watch.forms[when]
    for label in range(1, end):
        anchors[label], forms[label] = _FAR, 0
    for number in range(population):
        labels[number] = label = root_of(watch.parents, labels[number])
        anchors[label] = min(anchors[label], cells[number] & ~STATE)
    for label in range(1, end):
        anchors[label] -= shape_of(anchors[label], world.skew, len(world.steps)) << X
    for number in range(population):
        forms[labels[number]] ^= scrambled(cells[number] - anchors[labels[number]])


@inner
def _has_recurred(watch: Watch, world: CellList, population: int, end: int) -> bool:
    # Numba would compile it again for each constant that it is given.
    _describe(watch, world, int(THEN), watch.snapshot[0], watch.snapshot[1], population, end)
    _describe(watch, world, int(NOW), world.cells, world.labels, population, end)
    forms, differences = watch.forms, 0
    for label in range(1, end):
        differences |= forms[THEN, label] ^ forms[NOW, label]
    return differences == 0


@inner
def _coordinate(cell: int, axis: int) -> int:
    return cell >> X + axis * (Y - X) & FIELD


@inner
def _clear_extents(extents: Numbers, end: int) -> None:
    for label in range(1, end):
        for axis in range(3):
            extents[label, 0, axis], extents[label, 1, axis] = FIELD, 0


@inner
def _widen_extents(extents: Numbers, cells: Numbers, labels: Numbers, population: int) -> None:
    for number in range(population):
        label = labels[number]
        for axis in range(3):
            at = _coordinate(cells[number], axis)
            extents[label, 0, axis] = min(extents[label, 0, axis], at)
            extents[label, 1, axis] = max(extents[label, 1, axis], at)


@inner
def _are_on_course(watch: Watch, end: int) -> bool:
    """Time is counted in periods here, so a cluster's velocity is just its move."""
    extents, boxes, anchors = watch.extents, watch.boxes, watch.anchors
    for label in range(1, end):
        root = root_of(watch.parents, label)
        for axis in range(3):
            extents[root, 0, axis] = min(extents[root, 0, axis], extents[label, 0, axis])
            extents[root, 1, axis] = max(extents[root, 1, axis], extents[label, 1, axis])
    clusters = 0
    for label in range(1, end):
        if watch.forms[NOW, label]:
            for axis in range(3):
                then, now = anchors[THEN, label], anchors[NOW, label]
                boxes[clusters, 0, axis] = extents[label, 0, axis]
                boxes[clusters, 1, axis] = extents[label, 1, axis]
                boxes[clusters, 2, axis] = _coordinate(now, axis) - _coordinate(then, axis)
            clusters += 1
    return _may_meet(boxes[:clusters], watch.reach)
