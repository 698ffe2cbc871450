"""The plain statement of every grid: cells are polygons, and neighbours share a corner.

It has nothing from the firmware but a rule's counts. A *state* is a dict from a cell's place to its
state as Golly numbers it, with the dead left out.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import product

from explorer.model import family


def _square(x, y):
    return {(x + dx, y + dy) for dx in (0, 1) for dy in (0, 1)}


def _hexagon(x, y):
    """With a point at the top. Each row starts half a cell further left, as in Golly."""
    around = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
    return {(2 * x - y + dx, 3 * y + dy) for dx, dy in around}


def _pentagon(x, y):
    """The Cairo tiling: a bar across the middle of each square splits it into two pentagons."""
    side = 1 if x % 2 else -1
    corners = ((-1, 0), (1, 0), (2, 2 * side), (0, 3 * side), (-2, 2 * side))
    if (x // 2 + y) % 2:
        corners = [(down, across) for across, down in corners]
    return {(4 * (x // 2) + dx, 4 * y + dy) for dx, dy in corners}


def _triangle(x, y):
    base, tip = (y + 1, y) if (x + y) % 2 else (y, y + 1)
    return {(x - 1, base), (x + 1, base), (x, tip)}


def _cube(x, y, z):
    return {(*corner, z + dz) for corner in _square(x, y) for dz in (0, 1)}


CORNERS = (_square, _square, _hexagon, _pentagon, _triangle, _cube)  # by kind


@cache
def _steps(kind, place):
    corners = CORNERS[kind](*place)
    least = 2 if kind == family.VON_NEUMANN else 1
    return [
        step
        for step in product(range(-4, 5), repeat=len(place))
        if any(step) and len(corners & CORNERS[kind](*_moved(place, step))) >= least
    ]


def _moved(place, step):
    return tuple(at + by for at, by in zip(place, step))


def neighbours(kind, place):
    """On the unbounded plane."""
    alike = (place[0] % 4, place[1] % 2, 0)[: len(place)]
    return [_moved(place, step) for step in _steps(kind, alike)]


def wrapped(place, size, kind):
    """On a torus of cells. The hexagons' closes straight up and down, so its coordinates skew."""
    x, y, *rest = place
    if kind == family.HEXAGONAL:
        x -= y // size[1] * size[1] // 2
    return tuple(at % side for at, side in zip((x, y, *rest), size))


def step(state, rule, size=None):
    """One generation: on a torus of this size, or else on the plane, where there is no B0."""
    kind, states = family.kind(rule), family.states(rule)
    born, survive = family.counts(rule, 0), family.counts(rule, 1)
    counts = Counter(
        wrapped(other, size, kind) if size else other
        for place, value in state.items()
        if value == 1
        for other in neighbours(kind, place)
    )
    after = defaultdict(int)
    for place in product(*map(range, size)) if size else {*counts, *state}:
        value = state.get(place, 0)
        if value < 2 and counts[place] in (survive if value else born):
            after[place] = 1
        elif 0 < value < states - 1:
            after[place] = value + 1
    return dict(after)


def state_of(array):
    """From an array indexed by [y, x] or [z, y, x]."""
    return {tuple(map(int, at[::-1])): int(array[at]) for at in zip(*array.nonzero())}


def random_rule(draw, of):
    counts = range(family.NEIGHBOURS[family.kind(of)] + 1)
    born, survive = ([n for n in counts if draw.random() < 0.4] for _ in range(2))
    return of | family.make(0, 2, born, survive)
