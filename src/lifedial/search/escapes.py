"""Takes escaping gliders off the tiles, where they would be half of the work of a Life soup.

A glider's *lead* is how far it is beyond every tile that has cells, along an axis on which it moves
outwards. While that is more than light can make up before the next look, nothing can touch it. If
it shrinks, the glider is put back. Those that are off never meet, since they keep their leads.
"""

from typing import NamedTuple

import numpy as np

from explorer.model import family
from lifedial import apgcode
from lifedial.census.orbits import orbit_of
from lifedial.census.symmetries import images
from lifedial.engines.compiling import inlined, inner
from lifedial.engines.lookups import Numbers
from lifedial.engines.plane import FIELD, X, Y, cells_of, plane_of, tables_of
from lifedial.engines.tiles import (
    AWAKE,
    LEFT,
    MARGIN,
    POPULATION,
    SIDE,
    TILES,
    TOP,
    Tiles,
    clear,
    fact,
    list_tile,
    put,
)

LOOK_EVERY = 4  # strides
GLIDER = 5  # cells

_MOST_GLIDERS = 256
# Light gains three cells in a stride. And a glider's first cell may be two ahead of its last.
_LEAST_LEAD = (MARGIN - 1) * LOOK_EVERY + 8

Box = tuple[int, int, int, int]  # left, top, right and bottom


class Escapes(NamedTuple):
    gliders: Numbers  # the cells of each, as they would have been at stride 0
    headings: Numbers  # across and down, in a stride
    taken: Numbers  # how many, in an array, so that it can change
    heading_of: Numbers  # by the bits of a 3 × 3 box: 0 and 0, unless the rule has that glider


def new_escapes(rule: int) -> Escapes:
    plane, heading_of = plane_of(family.SQUARE), np.zeros((512, 2), np.int64)
    is_plain = not family.of(rule) and len(tables_of(rule)) == 1
    for cells in images(cells_of(apgcode.decode("xq4_153")), plane) if is_plain else ():
        orbit = orbit_of(cells, plane, tables_of(rule), MARGIN)
        if orbit and orbit.period == MARGIN and (abs(orbit.move[:2]) == 1).all():
            phases = [plane.states(each) for each in orbit.generations]
            if all(each.shape == (3, 3) and each.sum() == GLIDER for each in phases):
                for phase in phases:
                    heading_of[phase.ravel() @ (1 << np.arange(9))] = orbit.move[:2]
    room = [np.zeros((_MOST_GLIDERS + 1, size), np.int64) for size in (GLIDER, 2)]
    return Escapes(room[0], room[1], np.zeros(1, np.int64), heading_of)


@inner
def look(escapes: Escapes, tiles: Tiles, strides: int) -> bool:
    """Put back the gliders that are no longer safe, and take off those that are.

    False if the tiles run out.
    """
    gliders, headings, count, _ = escapes
    box = _box(tiles, 0)
    for number in range(count[0] - 1, -1, -1):
        cells, across, down = gliders[number], headings[number, 0], headings[number, 1]
        if _lead(cells[0] + strides * _step(across, down), across, down, box) < _LEAST_LEAD:
            _move(cells, cells, strides * _step(across, down))
            if not put(tiles, cells):
                return False
            count[0] -= 1
            _move(gliders[count[0]], cells, 0)
            _move(headings[count[0]], headings[number], 0)
    for tile in tiles.awake[: tiles.totals[AWAKE]]:
        if (fact(tiles, tile, POPULATION) == GLIDER) & (count[0] < _MOST_GLIDERS):
            cells = gliders[count[0]]
            list_tile(tiles, tile, tiles.rows[tile], cells)
            across, down = _heading(escapes, cells)
            is_outermost = _lead(cells[0], across, down, box) >= -SIDE
            if (
                across
                and is_outermost
                and _lead(cells[0], across, down, _box(tiles, tile)) >= _LEAST_LEAD
            ):
                clear(tiles, tile)
                _move(cells, cells, -strides * _step(across, down))
                headings[count[0], 0], headings[count[0], 1] = across, down
                count[0] += 1
    return True


@inner
def list_gliders(escapes: Escapes, strides: int, cells: Numbers) -> int:
    """List their cells, for which there must be room, and count them."""
    for number in range(escapes.taken[0]):
        step = _step(escapes.headings[number, 0], escapes.headings[number, 1])
        _move(escapes.gliders[number], cells[GLIDER * number :], strides * step)
    return int(GLIDER * escapes.taken[0])


@inlined
def _step(across: int, down: int) -> int:
    return (across << X) + (down << Y)


@inlined
def _move(source: Numbers, target: Numbers, by: int) -> None:
    for at in range(len(source)):
        target[at] = source[at] + by


@inlined
def _heading(escapes: Escapes, cells: Numbers) -> tuple[int, int]:
    left = top = FIELD
    for cell in cells:
        left, top = min(left, cell >> X & FIELD), min(top, cell >> Y & FIELD)
    bits = 0
    for cell in cells:
        x, y = (cell >> X & FIELD) - left, (cell >> Y & FIELD) - top
        if max(x, y) > 2:
            return 0, 0
        bits |= 1 << 3 * y + x
    return escapes.heading_of[bits, 0], escapes.heading_of[bits, 1]


@inlined
def _box(tiles: Tiles, without: int) -> Box:
    """In 32 bits, and with no branch, so that it is vectorised."""
    far, near = np.int32(FIELD), np.int32(0)
    left, top, right, bottom = far, far, near, near
    for tile in range(tiles.totals[TILES]):
        counts = (fact(tiles, tile, POPULATION) != 0) & (tile != without)
        x, y = np.int32(fact(tiles, tile, LEFT)), np.int32(fact(tiles, tile, TOP))
        left, top = min(left, x if counts else far), min(top, y if counts else far)
        right, bottom = max(right, x if counts else near), max(bottom, y if counts else near)
    return int(left), int(top), int(right) + SIDE, int(bottom) + SIDE


@inlined
def _lead(cell: int, across: int, down: int, box: Box) -> int:
    x, y = cell >> X & FIELD, cell >> Y & FIELD
    return max(x - box[2] if across > 0 else box[0] - x, y - box[3] if down > 0 else box[1] - y)
