"""What a settled world is made of: its independent objects, named, timed and counted."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from explorer.world.grid import STANDARD
from explorer.world.grid import Grid as Size
from lifedial.census.cycles import Cycle, find_cycle
from lifedial.census.life_objects import LIFE, name_of
from lifedial.census.splitting import split
from lifedial.grids import Grid, cropped, generations, pack, table_of, unpack

MAX_SETTLING = 4096  # generations that a world is given to settle, if it has not
MAX_TIMED = 16384  # generations, for all the objects together, in which to find their periods


@dataclass(frozen=True)
class Entry:
    """`period` is None if it was not found, and `speed` is None for what stays in place."""

    name: str
    count: int
    period: int | None
    speed: str | None


def census(world: bytes, rule: int, size: Size = STANDARD) -> list[Entry]:
    """An entry for each kind of object, the most numerous first, then any that is background.

    `world` has a bit for each cell of the panel, row by row, with the leftmost in the high bit, as
    `Pattern.world` does. `rule` is the 18-bit number, such as 0o014010.
    """
    table = table_of(rule)
    settled = _settled(unpack(world, size), rule)
    grid, tables, background = _against_background(settled, table)
    objects = split(grid, tables)
    if len(objects) == 1 and _fills_torus(objects[0]):
        objects, tables, background = [settled], [table], []
    budget = iter(range(MAX_TIMED))
    kinds: Counter[tuple[str, int | None, str | None]] = Counter()
    # The smallest go first, so that one long period does not use up the budget before their turn.
    for cells in sorted(objects, key=np.count_nonzero):
        if cycle := find_cycle(cells, tables, budget):
            known = name_of(cycle.shape) if rule == LIFE and cycle.shape is not None else None
            kinds[known or _describe(cycle), cycle.period, cycle.speed] += 1
        else:
            kinds["object of unknown period", None, None] += 1
    return [
        Entry(name, count, period, speed) for (name, period, speed), count in kinds.most_common()
    ] + background


def _settled(start: Grid, rule: int) -> Grid:
    """The first world that comes round again. Before it, one parent may become several objects."""
    seen: set[bytes] = set()
    for grid in generations(start, rule):
        if len(seen) == MAX_SETTLING or (world := pack(grid)) in seen:
            break
        seen.add(world)
    return grid


def _against_background(grid: Grid, table: Grid) -> tuple[Grid, list[Grid], list[Entry]]:
    """The cells that differ from the background, and the tables that they follow in turn.

    A table read backwards is the table for a world with its live and dead cells swapped.
    """
    empty_fills, full_lasts = table[0], table[-1]
    is_mostly_alive = grid.mean() > 0.5
    if full_lasts and (empty_fills or is_mostly_alive):
        return (
            _swapped(grid),
            [_swapped(table[::-1])],
            [Entry("background of live cells", 1, 1, None)],
        )
    if not empty_fills:
        return grid, [table], []
    strobe = [Entry("strobing background", 1, 2, None)]
    if is_mostly_alive:
        return _swapped(grid), [table[::-1], _swapped(table)], strobe
    return grid, [_swapped(table), table[::-1]], strobe


def _swapped(cells: Grid) -> Grid:
    return np.array(cells == 0, np.uint8)


def _fills_torus(cells: Grid) -> bool:
    """Then there is no background to speak of, and a strobing one would double an odd period."""
    return all(used >= side - 2 for used, side in zip(cropped(cells).shape, cells.shape))


def _describe(cycle: Cycle) -> str:
    kind = "spaceship" if cycle.speed else "still life" if cycle.period == 1 else "oscillator"
    name = f"{cycle.fewest_cells}-cell {kind}"
    return f"{name} that wraps the torus" if cycle.shape is None else name
