"""Starts that are cut from a soup: a blob in the middle, one cell, and two that are symmetric.

Every rule keeps a symmetry for ever, so those two play as kaleidoscopes. People keep runs' lines,
so these worlds must never change.
"""

from __future__ import annotations

from explorer.model.family import HEXAGONAL, PENTAGONAL, TRIANGULAR
from explorer.model.options import BLOB, CELL, MIRROR, SNOWFLAKE
from explorer.model.soup import random_world

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.model.tiling import Tiling

    Place = tuple[int, int]


def shaped_world(start: int, seed: int, density: int, grid: Tiling) -> bytes:
    """Cubes have the shape in every slice, but for the single cell."""
    width, height = grid.width, grid.height
    kind, twist, slices = grid.kind, grid.twist, grid.depth
    # Places are counted from the middle, which keeps the shape of the cell at (0, 0).
    left, top = width // 2 + twist // 2, height // 2
    soup, world = random_world(seed, density, grid), bytearray(grid.world_bytes)

    def place_of(x: int, y: int) -> int:
        laps, y = divmod(top + y, height)
        return y * width + (left + x - laps * twist) % width

    if start == CELL:
        at = slices // 2 * width * height + place_of(0, 0)
        world[at >> 3] = 128 >> (at & 7)
        return bytes(world)
    reach = max(4, min(width, height * (1 + (kind == PENTAGONAL))) // 4)
    across = down = reach + 1 + reach // 4  # a disc of hexagons reaches furthest
    if start == MIRROR:
        across, down = width // 2, top
    # Each set of images takes after the first of them, which lies above the middle and to its left.
    for y in range(-down, down if start == BLOB else 1):
        for x in range(-across, across if start == BLOB or kind == HEXAGONAL else 2):
            own = place_of(x, y)
            for at in range(own, slices * width * height, width * height):
                if soup[at >> 3] << (at & 7) & 128 and (
                    start == MIRROR or _is_near(kind, x, y, reach)
                ):
                    images = [(x, y)] if start == BLOB else _images(kind, x, y, start == SNOWFLAKE)
                    places = [place_of(x, y) + at - own for x, y in images]
                    for place in places if at == min(places) else ():
                        world[place >> 3] |= 128 >> (place & 7)
    return bytes(world)


def _is_near(kind: int, x: int, y: int, reach: int) -> bool:
    """Whether it lies in a disc about the middle. Lengths are doubled, to be whole numbers."""
    if kind == HEXAGONAL:
        return 4 * (x * x - x * y + y * y) <= (2 * reach + 1) ** 2
    if kind == PENTAGONAL:
        x, y = max([(abs(2 * x - 1), 4 * abs(y)) for x, y in _images(kind, x, y, False)])
    else:
        x, y = 2 * x + (kind != TRIANGULAR), 2 * y + 1
    return x * x + y * y <= 4 * reach * reach


def _images(kind: int, x: int, y: int, is_snowflake: bool) -> list[Place]:
    """In the mirrors that this grid has: two for a panel, and up to six for a snowflake."""
    if kind == HEXAGONAL:
        turns = [(x, y), (-y, x - y), (y - x, -x)][: 3 if is_snowflake else 1]
        return [each for x, y in turns for each in ((x, y), (y - x, y), (x - y, -y), (-x, -y))]
    if kind == PENTAGONAL:
        shape = (x + 2 * y) % 4
        if shape > 1:  # a standing domino
            return [(x, y), (1 - x, y), (x, -y), (1 - x, -y)]
        return [(x, y), (2 * shape - x, y), (x ^ 1, -y), (2 * shape - x ^ 1, -y)]
    other = -x - (kind != TRIANGULAR)
    images = [(x, y), (other, y), (x, -1 - y), (other, -1 - y)]
    return images + [(y, x) for x, y in images] * (is_snowflake and kind != TRIANGULAR)
