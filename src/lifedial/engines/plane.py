"""A pattern as a sorted list of numbers, one for each cell that is not dead, and how it steps.

A cell's number is its *place* plus its state. On the unbounded plane the place has z, y and x in
fields of their own, so adding a number to every cell moves the pattern.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

import rules
from explorer.model import family, geometry, isotropic, larger
from explorer.model.tiling import Tiling
from lifedial.worlds import States, has_rings, next_states, range_of

Cells = NDArray[np.int64]
Points = NDArray[np.int64]  # a row of x, y and z for each cell

STATE = 31  # the bits that hold it
X, Y, Z = 5, 24, 43  # the lowest bit of each field
FIELD = (1 << 19) - 1
MIDDLE = 1 << 18  # of a field
ORIGIN = MIDDLE << X | MIDDLE << Y | MIDDLE << Z

_SHIFTS = np.array([X, Y, Z])
_BEYOND = np.array([FIELD + 1 << Z])  # every place


def points_of(cells: Cells) -> Points:
    points: Points = (cells[..., None] >> _SHIFTS & FIELD) - MIDDLE
    return points


def places_of(points: Points) -> Cells:
    places: Cells = ORIGIN + points @ (1 << _SHIFTS)
    return places


def cells_of(states: States) -> Cells:
    """From an array by [y, x] or [z, y, x], whose first cell is at the origin."""
    solid = states if states.ndim == 3 else states[None]
    if max(solid.shape) > MIDDLE // 4:
        raise ValueError(f"a pattern may be up to {MIDDLE // 4:,} cells across")
    return places_of(np.argwhere(solid)[:, ::-1]) + solid[solid > 0]


@lru_cache
def tables_of(rule: int) -> tuple[States, ...]:
    """The tables that generations follow in turn, in which an empty plane stays empty.

    Birth on 0 makes the background strobe, so every other generation is kept as its negative.
    """
    table = next_states(rule)
    if not table[0, 0]:
        return (table,)
    if len(table) > 2:
        raise ValueError("with birth on 0 and fading states, a rule leaves no background")
    if table[1, -1]:
        fault = "this rule fills the plane with live cells"
        if (other := negative(rule)) is not None:
            fault += f", and holes in them behave as the live cells of {rules.bs(other)} do"
            fault += ": try that rule"
        raise ValueError(fault)
    return 1 - table, table[::-1, ::-1].copy()


def negative(rule: int) -> int | None:
    """The rule that dead cells follow, if they are taken for the live ones.

    None if it is Larger than Life, and would need other than one span for birth or survival.
    """
    table = next_states(rule)
    born, survive = (np.flatnonzero(row == 0).tolist() for row in table[::-1, ::-1])
    if has_rings(table):
        labels = [isotropic.LABELS[number][0] for number in isotropic.LABEL_OF_RING]
        return isotropic.make({labels[ring] for ring in born}, {labels[ring] for ring in survive})
    if range_of(table) == 1:
        return family.make(family.kind(rule), 2, born, survive)
    if not all(span and len(span) == span[-1] - span[0] + 1 for span in (born, survive)):
        return None
    return larger.make(range_of(table), (born[0], born[-1]), (survive[0] + 1, survive[-1] + 1))


class Plane:
    """A grid without edges. For cubes, that is all of space."""

    def __init__(self, kind: int) -> None:
        self.kind = kind
        tiling = Tiling(family.make(kind))
        # Along a row the shapes take turns, and each row starts `skew` shapes on.
        self.shapes, self.skew = tiling.period[0], tiling.shape(0, 1)
        self.moves = [  # to each neighbour, by shape
            [
                (x - shape, y, z)
                for x, y in [(shape, 0), *geometry.neighbours(tiling, shape, 0)]
                for z in ((0, -1, 1) if kind == family.CUBIC else (0,))
            ][1:]
            for shape in range(self.shapes)
        ]
        self.steps: Cells = places_of(np.array(self.moves)) - ORIGIN
        self.reach = int(np.abs(self.moves).max())

    def shape(self, cells: Cells) -> Cells:
        shapes: Cells = (cells >> X) + self.skew * (cells >> Y) & self.shapes - 1
        return shapes

    def around(self, cells: Cells, reach: int = 1) -> Cells:
        """A row for each cell, of its neighbours' places. Only squares have a longer `reach`."""
        steps = self.steps[self.shape(cells)] if self.shapes > 1 else self.steps
        if reach > 1:
            steps = _steps_in_square(reach)
        places: Cells = (cells & ~STATE)[:, None] + steps
        return places

    def step(self, cells: Cells, table: States) -> Cells:
        near = self.around(cells[cells & STATE == 1], range_of(table))
        # A place has a mark from each live neighbour, and last of all any cell of its own.
        marks = np.concatenate((near.ravel(), cells, _BEYOND))
        marks.sort()
        [lasts] = (marks[:-1] ^ marks[1:] > STATE).nonzero()
        before = marks[lasts] & STATE
        places, tallies = marks[lasts] - before, lasts + (before == 0)
        tallies[1:] -= lasts[:-1] + 1
        if has_rings(table):
            weights = np.tile(weights_of(table), len(near))
            tallies = np.bincount(places.searchsorted(near.ravel()), weights, len(places))
        after = table[before, tallies.astype(np.intp, copy=False)]
        later: Cells = (places + after)[after > 0]
        return later

    def anchor(self, cells: Cells) -> Cells:
        """A place that moves with the pattern, and has the same shape as the origin."""
        first = cells[..., :1]
        return (first & ~STATE) - (self.shape(first) << X)

    def form(self, cells: Cells) -> bytes:
        """The same for a pattern wherever it is moved."""
        return (cells - self.anchor(cells)).tobytes()

    def states(self, cells: Cells) -> States:
        """As an array: cropped, but for any columns on the left that keep the cells' shapes."""
        points = points_of(cells)
        corner = points.min(axis=0)
        corner[0] -= self.shape(places_of(corner[None]))[0]
        xs, ys, zs = (points - corner).T
        states = np.zeros((zs.max() + 1, ys.max() + 1, xs.max() + 1), np.uint8)
        states[zs, ys, xs] = cells & STATE
        return states if self.kind == family.CUBIC else states[0]


def reach_of(rule: int) -> int:
    """The most columns or rows from a cell to a neighbour. The rule must have a background."""
    return plane_of(family.kind(rule)).reach * range_of(tables_of(rule)[0])


def weights_of(table: States) -> States:
    """What each of the cells `around` one adds to its tally, if it is alive.

    Seen from the neighbour, a ring is turned by half, which no rule can tell.
    """
    return _ring_bits() if has_rings(table) else np.ones(table.shape[1] - 1, np.uint8)


@cache
def _ring_bits() -> States:
    moves = plane_of(family.SQUARE).moves[0]
    return np.array([1 << isotropic.STEPS.index(move[:2]) for move in moves], np.uint8)


@cache
def _steps_in_square(reach: int) -> Cells:
    line = np.arange(-reach, reach + 1)
    steps: Cells = np.add.outer(line << Y, line << X).ravel()
    return np.delete(steps, len(steps) // 2)


@cache
def plane_of(kind: int) -> Plane:
    return Plane(kind)
