"""The turns and mirrors of each tiling. They are matrices on the centres of the cells."""

from functools import cache
from itertools import permutations, product

import numpy as np

from explorer.model.family import CUBIC, HEXAGONAL, PENTAGONAL, TRIANGULAR
from lifedial.engines.plane import ORIGIN, STATE, Cells, Plane, Points, places_of, points_of

_SKEWED = HEXAGONAL, TRIANGULAR, PENTAGONAL  # whose centres are not their columns and rows


def images(cells: Cells, plane: Plane) -> Cells:
    """A row for each way to turn or mirror the pattern."""
    turned = _centres(points_of(cells), plane.kind) @ _doubled_matrices(plane.kind) // 2
    return np.sort(places_of(_points(turned, plane.kind)) + (cells & STATE), axis=1)


def canonical(phases: list[Cells], plane: Plane) -> Cells:
    """One of an object's smallest phases, which is the same whichever way the object lay."""
    fewest = min(map(len, phases))
    choices = np.concatenate([images(phase, plane) for phase in phases if len(phase) == fewest])
    points = points_of(choices)
    width, height, depth = np.ptp(points, axis=1).T
    choices += ORIGIN - plane.anchor(choices)
    # Flat and wide suits the panel.
    best: Cells = choices[np.lexsort((*choices.T, width, height, depth))[0]]
    return best


def _centres(points: Points, kind: int) -> Points:
    """Measured from a point about which the tiling turns."""
    if kind not in _SKEWED:
        return points
    x, y, z = points.T
    if kind == HEXAGONAL:
        x, y = 2 * x - y, 3 * y
    elif kind == TRIANGULAR:
        x, y = x + 1, 3 * y + 1 + (x + y) % 2
    else:  # two pentagons share each square of side 4, one on either side of its middle
        side, is_standing = 2 * (x % 2) - 1, (x // 2 + y) % 2
        x, y = 4 * (x // 2) + side * is_standing - 2, 4 * y + side * (1 - is_standing) - 2
    return np.column_stack((x, y, z))


def _points(centres: Points, kind: int) -> Points:
    if kind not in _SKEWED:
        return centres
    x, y, z = np.moveaxis(centres, -1, 0)
    if kind == HEXAGONAL:
        x, y = (x + y // 3) // 2, y // 3
    elif kind == TRIANGULAR:
        x, y = x - 1, y // 3
    else:
        # A mirror leaves the weave a square out of step, so that image moves along by one.
        is_standing = x % 2
        x = x + 4 * ((x // 4 + y // 4 + is_standing) % 2)
        x, y = 2 * (x // 4 + 1) + (x % 4 + y % 4 > 4), y // 4 + 1
    return np.stack((x, y, z), axis=-1)


@cache
def _doubled_matrices(kind: int) -> Points:
    """Doubled, so that a sixth of a turn needs only whole numbers."""
    if kind in (HEXAGONAL, TRIANGULAR):
        sixth = np.array([[1, 3, 0], [-1, 1, 0], [0, 0, 2]]) / 2
        turns = [2 * np.linalg.matrix_power(sixth, count) for count in range(6)]
        return np.array([turn * (side, 1, 1) for turn in turns for side in (1, -1)], np.int64)
    matrices = [
        2 * np.eye(3, dtype=np.int64)[list(axes)] * sides
        for axes in permutations(range(3))
        for sides in product((1, -1), repeat=3)
    ]
    return np.array([each for each in matrices if kind == CUBIC or each[2, 2] == 2])
