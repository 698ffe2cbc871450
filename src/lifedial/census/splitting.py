"""Splits a settled pattern into objects that each do alone just what they do in company.

So two blocks side by side are two objects, a traffic light is four, and a block on a table is one.
"""

from collections.abc import Sequence
from itertools import cycle, islice, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifedial.engines.plane import ORIGIN, STATE, Cells, Plane, places_of, points_of, weights_of
from lifedial.engines.torus import Torus
from lifedial.worlds import Places, States, range_of

_MOST_SPELLS = 8  # of the quiet that is waited for
_REST = 16  # generations for which a quiet part is set aside
_AROUND = places_of(np.array([*product((-1, 0, 1), repeat=3)])) - ORIGIN

# The number of the object that a cell belongs to, or 0 if it is dead.
Labels = NDArray[np.int32]
Flags = NDArray[np.bool_]
Tallies = NDArray[Any]
Space = Plane | Torus


class _Shares(NamedTuple):
    """What objects add to the tallies of places. An object's own cell there adds nothing."""

    places: Places
    labels: Labels
    tallies: Tallies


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
            cells, labels, joins = _step(cells, labels, space, table)
            if joins:
                seen.clear()
    return list(_by_label(cells, labels).values())


def lineages(
    start: Cells, plane: Plane, tables: Sequence[States], generations: int
) -> list[tuple[Cells, Cells]]:
    """The parts that keep to themselves for so long, and last: each at the start and at the end.

    `generations` is even. Most of a grown pattern is ash, which rests until a change comes near.
    """
    cells = changes = start
    labels = firsts = np.arange(1, len(cells) + 1, dtype=np.int32)
    reach = plane.reach * range_of(tables[0]) * (_REST + 2)
    for done in range(0, generations, _REST):
        is_awake = np.isin(labels, labels[_are_near(cells, changes, reach)])
        run, marks = [cells[is_awake]], labels[is_awake]
        for table in islice(cycle(tables), min(_REST, generations - done)):
            later, marks, joins = _step(run[-1], marks, plane, table)
            run.append(later)
            for numbers in joins:
                firsts = np.where(firsts < len(numbers), numbers.take(firsts, mode="clip"), firsts)
        changes = np.setxor1d(run[-3], run[-1], assume_unique=True)
        cells, labels = np.append(cells[~is_awake], run[-1]), np.append(labels[~is_awake], marks)
    parts = _by_label(start, firsts)
    return [(parts[label], np.sort(later)) for label, later in _by_label(cells, labels).items()]


def _are_near(cells: Cells, others: Cells, reach: int) -> Flags:
    """True for those within `reach` of another, and for some within twice that."""
    boxes, busy = (places_of(points_of(each) // reach) for each in (cells, others))
    return np.isin(boxes, np.unique(busy)[:, None] + _AROUND)


def _by_label(cells: Cells, labels: Labels) -> dict[int, Cells]:
    order = np.argsort(labels, kind="stable")
    found, starts = np.unique(labels[order], return_index=True)
    return dict(zip(found.tolist(), np.split(cells[order], starts[1:])))


def _step(
    cells: Cells, labels: Labels, space: Space, table: States
) -> tuple[Cells, Labels, list[Labels]]:
    """Also gives the renumberings by which it joined objects."""
    own, is_alive = cells & ~STATE, cells & STATE == 1
    near = space.around(cells[is_alive], range_of(table))
    places, at = np.unique(np.concatenate((own, near.ravel())), return_inverse=True)
    before = np.zeros_like(places)
    before[at[: len(own)]] = cells & STATE
    weights = np.concatenate((np.zeros(len(own)), np.tile(weights_of(table), len(near))))
    after = table[before, np.bincount(at, weights, len(places)).astype(np.intp)]
    givers = np.concatenate((labels, labels[is_alive].repeat(near.shape[1])))
    highest = np.zeros(len(places), np.int32)
    np.maximum.at(highest, at, givers)
    is_shared = np.zeros(len(places), np.bool_)
    is_shared[at[givers != highest[at]]] = True

    joins = []
    kept = is_shared[at]
    shares = _Shares(at[kept], givers[kept], weights[kept])
    while len(shares.places):
        shares = _gathered(shares)
        meets = _meetings(shares, before > 0, after > 0, table[0])[shares.places]
        if not meets.any():
            break
        joins.append(
            _renumbering(shares.labels[meets], highest[shares.places[meets]], labels.max())
        )
        shares = shares._replace(labels=joins[-1][shares.labels])
        highest = joins[-1][highest]
        np.maximum.at(highest, shares.places, shares.labels)
    return (places + after)[after > 0], highest[after > 0], joins


def _gathered(shares: _Shares) -> _Shares:
    """With one for each object at a place."""
    keys, at = np.unique(shares.places << 32 | shares.labels, return_inverse=True)
    return _Shares(keys >> 32, keys.astype(np.int32), np.bincount(at, shares.tallies))


def _meetings(shares: _Shares, is_taken: Flags, will_live: Flags, births: States) -> Flags:
    """The places at which objects touch, cause a birth together, or prevent one."""
    objects = np.bincount(shares.places, minlength=len(is_taken))
    is_met = is_taken | will_live
    is_met[shares.places[births[shares.tallies.astype(np.intp)] > 0]] = True
    is_met &= objects > 1
    # Pieces of one object can crowd a cell beside a bystander, so the clearest cases go first.
    doubt = np.where(is_taken, 0, objects)
    clearest: Flags = is_met & (doubt == doubt.min(initial=len(shares.places), where=is_met))
    return clearest


def _renumbering(labels: Labels, met: Labels, highest: int) -> Labels:
    """For each object's number, a higher one that it has met, if there is one."""
    numbers = np.arange(highest + 1, dtype=np.int32)
    np.maximum.at(numbers, labels, met)
    while (numbers != numbers[numbers]).any():
        numbers = numbers[numbers]
    return numbers
