"""Which cells of a tiling touch, and which LEDs show each.

A cell is at (x, y), as in pattern files. Here each letter is an LED, and a is the cell at (0, 0):

    hexagonal     pentagonal    triangular    cubic
    a a b b c c   a a c d e e   a a a b c c   a a b b c c
    a a b b c c   b b c d f f   . a b b b c   a a b b c c
    d e e f f g   g h i i k l   . d e e e f   d d e e f f
    d e e f f g   g h j j k l   d d d e f f   d d e e f f

Hexagons have Golly's coordinates, in which each row starts half a cell further left. Pentagons are
the dominoes of a basket weave. Cubes are seen from the front, with the slices one behind another.
A square or von Neumann cell is one LED.
"""

from __future__ import annotations

from explorer.model.family import HEXAGONAL, PENTAGONAL, TRIANGULAR, VON_NEUMANN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.model.tiling import Tiling

    Place = tuple[int, int]


def neighbours(tiling: Tiling, x: int, y: int) -> list[Place]:
    """In its own slice, and not wrapped. A cube also touches the nine before it and behind."""
    return [
        (x + across, y + down)
        for down in (-1, 0, 1)
        for across in range(-3, 4)
        if (across or down) and _touches(tiling, x, y, across, down)
    ]


def leds(tiling: Tiling, x: int, y: int) -> list[Place]:
    """Not wrapped."""
    kind, shape = tiling.kind, tiling.shape(x, y)
    if kind <= VON_NEUMANN:
        return [(x, y)]
    if kind == PENTAGONAL:
        if shape < 2:
            return [(x - shape, 2 * y + shape), (x - shape + 1, 2 * y + shape)]
        return [(x, 2 * y), (x, 2 * y + 1)]
    left, top = 2 * x - (y if kind == HEXAGONAL else 0), 2 * y
    if kind == TRIANGULAR:
        return [
            (left + 1, top),
            (left + 1, top + 1),
            (left, top + shape),
            (left + 2, top + shape),
        ]
    return [(left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1)]


def _touches(tiling: Tiling, x: int, y: int, across: int, down: int) -> bool:
    kind = tiling.kind
    if kind == PENTAGONAL:
        own, other = tiling.shape(x, y), tiling.shape(x + across, y + down)
        return _reaches(own, other, across, down) and _reaches(other, own, -across, -down)
    if kind == TRIANGULAR:  # five lie along its base, four beside it, and three at its tip
        return abs(across) < (2 if down == 1 - 2 * tiling.shape(x, y) else 3)
    if kind == VON_NEUMANN:
        return abs(across) + abs(down) == 1
    return abs(across) < 2 and not (kind == HEXAGONAL and across == -down)


def _reaches(own: int, other: int, across: int, down: int) -> bool:
    """Of two dominoes' shapes: is there no gap from the last LED of one to the other's first?"""
    return across - (own == 0) - (other == 1) < 2 and 2 * down - (own > 0) + (other == 1) < 2
