"""What the surveys measure in a picture of 64 x 32 LEDs, which is a word for each row."""

import numpy as np

from lifedial.engines.compiling import inner, population
from lifedial.engines.grids import FRAMES
from lifedial.engines.square import ROWS, Words, rotated

CELLS = 64 * ROWS
MOST_SWING = 128  # past this, the board's flash guard steps in


@inner
def form_of(plane: Words, count: int) -> int:
    """Stripes agree two cells apart. So does any fine weave, a little, so that counts for half."""
    form = 0
    for distance in range(1, 3):
        form = max(form, correlation(plane, count, distance) // distance)
    return form


@inner
def correlation(plane: Words, count: int, distance: int) -> int:
    """Pearson's, in per cent, between cells this far apart in a row or a column. 0 for noise."""
    if count in (0, CELLS):
        return 0
    pairs = 0
    for y in range(ROWS):
        pairs += bits_set(plane[y] & rotated(plane[y], distance))
        pairs += bits_set(plane[y] & plane[(y + distance) % ROWS])
    return 100 * (pairs * CELLS // 2 - count * count) // (count * (CELLS - count))


@inner
def quarter_swing(world: Words, before: Words) -> int:
    swing = 0
    for top in (0, ROWS // 2):
        for half in (np.uint64(0xFFFF_FFFF), ~np.uint64(0xFFFF_FFFF)):
            change = 0
            for y in range(top, top + ROWS // 2):
                change += bits_set(world[y] & half) - bits_set(before[y] & half)
            swing = max(swing, abs(change))
    return swing


@inner
def lit_in(plane: Words) -> int:
    count = 0
    for y in range(ROWS):
        count += bits_set(plane[y])
    return count


@inner
def difference(one: Words, other: Words) -> int:
    count = 0
    for y in range(ROWS):
        count += bits_set(one[y] ^ other[y])
    return count


@inner
def gathering_of(plane: Words, count: int) -> int:
    """How far the cells are gathered in some places and absent from others, in per cent."""
    total = 0
    for distance in range(1, 4):
        total += correlation(plane, count, distance)
    return total // 3


@inner
def recent_swing(history: Words, now: int, generations: int) -> int:
    swing = 0
    for then in range(now - generations, now):
        swing = max(swing, quarter_swing(history[then % FRAMES], history[(then + 1) % FRAMES]))
    return swing


@inner
def bits_set(word: np.uint64) -> int:
    return int(np.int64(population(word)))
