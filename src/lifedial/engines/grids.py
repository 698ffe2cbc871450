"""The engine for the other grids: like square.py, but it keeps a *history* of recent pictures.

A picture is always 32 words. A world that is smaller is repeated to fill it, so that a picture has
as many bits for each cell as the panel has LEDs, and one set of measures serves every grid.

Cubes take two such planes, for the even slices and the odd. There a word is a column of the panel,
with 16 bits for each of three slices and for the first again. The picture is what shows from the
front.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.model import family
from explorer.model.family import CUBIC, SQUARE
from explorer.model.grid import STANDARD, Grid
from explorer.model.tiling import Tiling
from lifedial import worlds
from lifedial.engines import square
from lifedial.engines.compiling import compiled, inlined, inner
from lifedial.engines.square import ROWS, Words, add, copy_rows, count_bits, rotated

FRAMES = 64  # the history is a ring
JOINED = -1  # the twist of a picture that is half of a world: see `join`

# Where each plane starts in a workspace. Those that wrap have a spare word at each end.
WORLD, _FADING, _ONES, _TWOS, _FOURS, _EIGHTS = 8, 80, 144, 208, 272, 336
_SHEET_1, _SHEET_2, _SHEET_4, _SHEET_8, _WORKSPACE_WORDS = 408, 448, 488, 528, 568
_COUNT_GAP, _SHEET_GAP = _TWOS - _ONES, _SHEET_2 - _SHEET_1
_FIRST_OF_16 = np.uint64(0x0001_0001_0001_0001)
_LAST_OF_16 = np.uint64(0x8000_8000_8000_8000)


class Engine(NamedTuple):
    """A family and a panel, and the room in which one thread plays them."""

    kind: int
    states: int
    twist: int  # how far a row is turned when it wraps from the picture's foot to its head
    steps: NDArray[np.intp]  # each (across, down) that leads from some cell to a neighbour
    masks: Words  # for each step, a picture of the cells that have it
    workspace: Words
    history: Words


def new_engine(rule: int, panel: Grid = STANDARD) -> Engine:
    tiling = Tiling(rule, panel)
    twist = JOINED if tiling.height > ROWS else tiling.twist * ROWS // tiling.height
    room = square.aligned(_WORKSPACE_WORDS), square.aligned(FRAMES * ROWS).reshape(FRAMES, ROWS)
    return Engine(tiling.kind, family.states(rule), twist, *_steps_and_masks(tiling.kind), *room)


@cache
def _steps_and_masks(kind: int) -> tuple[NDArray[np.intp], Words]:
    tiling = Tiling(family.make(kind))
    across, down = tiling.period
    masks: dict[tuple[int, int], NDArray[np.uint8]] = {}
    for y, x in np.ndindex(down, across):
        for other_x, other_y in tiling.neighbours(x, y):
            mask = masks.setdefault((other_x - x, other_y - y), np.zeros((ROWS, 64), np.uint8))
            mask[y::down, x::across] = 1
    return np.array(list(masks)), np.array([_words(mask) for mask in masks.values()])


def words_of(world: bytes, tiling: Tiling) -> Words:
    """The live cells of a world on the 64 x 32 panel."""
    cells = (worlds.states_of(world, tiling) == 1).astype(np.uint8)
    if tiling.kind == CUBIC:
        return _words(cells[np.array([[0, 2, 4, 0], [1, 3, 5, 1]])].transpose(0, 3, 1, 2))
    laps = [np.roll(cells, lap * tiling.twist, axis=1) for lap in range(ROWS // tiling.height)]
    return _words(np.tile(np.vstack(laps), 64 // tiling.width))


def _words(cells: NDArray[np.uint8]) -> Words:
    return square.rows_of(np.packbits(cells).tobytes())


@compiled
def begin(engine: Engine, start: Words) -> None:
    workspace, history = engine.workspace, engine.history
    for y in range(len(start)):
        workspace[WORLD + y], workspace[_FADING + y] = start[y], 0
    for frame in range(FRAMES - engine.states, FRAMES):  # nothing died before generation 0
        for y in range(ROWS):
            history[frame, y] = 0
    copy_rows(start, history[0])


@compiled
def advance(engine: Engine, terms: Words, generation: int, until: int) -> None:
    """Step by the rule whose `polynomial` is `terms`. Generation g is at `history[g % FRAMES]`."""
    rule = square.in_registers(terms)
    kind, states, twist, steps, masks, workspace, history = engine
    for now in range(generation + 1, until + 1):
        if kind == CUBIC:
            _count_cubes(workspace)
        else:
            if twist != JOINED:
                workspace[WORLD - 1] = _turned(workspace[WORLD + ROWS - 1], twist)
                workspace[WORLD + ROWS] = _turned(workspace[WORLD], -twist)
            if kind == SQUARE:
                _count_squares(workspace)
            else:
                _count_by_steps(workspace, steps, masks)
        for y in range(2 * ROWS if kind == CUBIC else ROWS):
            alive, ones, twos = workspace[WORLD + y], workspace[_ONES + y], workspace[_TWOS + y]
            fours, eights = workspace[_FOURS + y], workspace[_EIGHTS + y]
            lives = square.outcomes(rule, alive, (ones, twos, fours, eights))
            beyond_the_wheels = eights & (ones | twos | fours)
            workspace[WORLD + y] = lives & ~(beyond_the_wheels | workspace[_FADING + y])
        frame = now % FRAMES
        if kind == CUBIC:
            for y in range(ROWS):
                seen = workspace[WORLD + y] | workspace[WORLD + ROWS + y]
                seen |= rotated(seen, 32)
                history[frame, y] = seen | rotated(seen, 16)
            continue
        for y in range(ROWS):
            history[frame, y] = workspace[WORLD + y]
        # The history tells which cells have just died or done fading, so none has a clock.
        last, old = (now - 1) % FRAMES, (now + 2 - states) % FRAMES
        older = (now + 1 - states) % FRAMES
        for y in range(ROWS):
            workspace[_FADING + y] ^= (
                history[last, y] & ~history[frame, y] ^ history[older, y] & ~history[old, y]
            )


@inner
def join(one: Words, other: Words) -> None:
    """Before each step of two workspaces that hold the halves of a world of 64 rows."""
    one[WORLD - 1], one[WORLD + ROWS] = other[WORLD + ROWS - 1], other[WORLD]
    other[WORLD - 1], other[WORLD + ROWS] = one[WORLD + ROWS - 1], one[WORLD]


@inner
def _turned(row: np.uint64, columns: int) -> np.uint64:
    """Unlike `rotated`, by any number of columns."""
    return row << np.uint64(columns & 63) | row >> np.uint64(-columns & 63)


@inlined
def _put(workspace: Words, at: int, gap: int, count: tuple[np.uint64, ...]) -> None:
    workspace[at], workspace[at + gap], workspace[at + 2 * gap], workspace[at + 3 * gap] = count


@inner
def _count_squares(workspace: Words) -> None:
    for y in range(ROWS):
        above, row = workspace[WORLD - 1 + y], workspace[WORLD + y]
        below = workspace[WORLD + 1 + y]
        above_1, above_2 = add(rotated(above, 1), above, rotated(above, 63))
        below_1, below_2 = add(rotated(below, 1), below, rotated(below, 63))
        east, west = rotated(row, 1), rotated(row, 63)
        ones, carry = add(above_1, below_1, east ^ west)
        pairs, quads = add(above_2, below_2, east & west)
        _put(workspace, _ONES + y, _COUNT_GAP, count_bits(ones, carry, pairs, quads))


@inner
def _count_by_steps(workspace: Words, steps: NDArray[np.intp], masks: Words) -> None:
    """Any flat grid, one neighbour at a time."""
    for y in range(ROWS):
        workspace[_ONES + y] = workspace[_TWOS + y] = 0
        workspace[_FOURS + y] = workspace[_EIGHTS + y] = 0
    for step in range(len(steps)):
        # The mask tells the compiler that no index is negative, which lets it vectorise.
        across, first = steps[step, 0], WORLD + steps[step, 1] & 15
        for y in range(ROWS):
            one = _turned(workspace[first + y], across) & masks[step, y]
            two = one & workspace[_ONES + y]
            four = two & workspace[_TWOS + y]
            workspace[_EIGHTS + y] |= four & workspace[_FOURS + y]
            workspace[_FOURS + y] ^= four
            workspace[_TWOS + y] ^= two
            workspace[_ONES + y] ^= one


@inner
def _count_cubes(workspace: Words) -> None:
    """Sums three deep, then *sheets* of three by three, then three sheets. Past 14 is just 9+."""
    for own, other in ((0, ROWS), (ROWS, 0)):
        own, other = own & ROWS, other & ROWS  # known not to be negative, as above
        for x in range(ROWS):
            beside = workspace[WORLD + other + x]
            beyond = _slices_behind(beside) if own else _slices_before(beside)
            ones, twos = add(workspace[WORLD + own + x], beside, beyond)
            ones, carry = _sum_of_three_rows(ones)
            pairs, quads = _sum_of_three_rows(twos)
            _put(workspace, _SHEET_1 + x, _SHEET_GAP, count_bits(ones, carry, pairs, quads))
        for plane in (_SHEET_1, _SHEET_2, _SHEET_4, _SHEET_8):
            square.wrap(workspace, plane)
        for x in range(ROWS):
            ones, carry_2 = _sum_of_three_words(workspace, _SHEET_1 + x)
            twos, carry_4 = _sum_of_three_words(workspace, _SHEET_2 + x)
            fours, carry_8 = _sum_of_three_words(workspace, _SHEET_4 + x)
            eights, carry_16 = _sum_of_three_words(workspace, _SHEET_8 + x)
            fours, carry = add(fours, carry_4, twos & carry_2)
            twos ^= carry_2
            eights, sixteens = add(eights, carry_8, carry)
            many = sixteens | carry_16
            # The cube is no neighbour of its own, so it is taken off again.
            borrow_1 = workspace[WORLD + own + x]
            borrow_2 = borrow_1 & ~ones
            borrow_4 = borrow_2 & ~twos
            workspace[_ONES + own + x] = ones ^ borrow_1 | many
            workspace[_TWOS + own + x] = twos ^ borrow_2
            workspace[_FOURS + own + x] = fours ^ borrow_4
            workspace[_EIGHTS + own + x] = eights ^ borrow_4 & ~fours | many


@inner
def _slices_before(column: np.uint64) -> np.uint64:
    return column >> np.uint64(16) | column >> np.uint64(16) << np.uint64(48)


@inner
def _slices_behind(column: np.uint64) -> np.uint64:
    return column << np.uint64(16) | column << np.uint64(16) >> np.uint64(48)


@inner
def _sum_of_three_rows(column: np.uint64) -> tuple[np.uint64, np.uint64]:
    one, fifteen = np.uint64(1), np.uint64(15)
    below = column << one & ~_FIRST_OF_16 | column >> fifteen & _FIRST_OF_16
    above = column >> one & ~_LAST_OF_16 | column << fifteen & _LAST_OF_16
    return add(above, column, below)


@inner
def _sum_of_three_words(workspace: Words, at: int) -> tuple[np.uint64, np.uint64]:
    return add(workspace[at - 1], workspace[at], workspace[at + 1])
