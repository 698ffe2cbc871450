"""Runs soups on the unbounded plane until each has settled, or has reached a limit."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.model import family
from lifedial.census import foresight
from lifedial.census.orbits import MOST_PERIOD
from lifedial.engines.cell_list import CellList, apply_rule, count_neighbours, new_list
from lifedial.engines.compiling import cached, expanded, inner
from lifedial.engines.lookups import Numbers
from lifedial.engines.tiles import MARGIN, Tiles, has_room, load, new_tiles, stride, unload
from lifedial.search.watching import NOW, Watch, new_watch, watch_list

SETTLED, EXPLODED, RESTLESS = range(3)
MOST_GENERATIONS = 60_000
# The first of each pair is for the tiles, and the second for the slower list.
MOST_CELLS = 10_000, 2_000
MOST_WORK = 20_000_000  # in visits to a neighbour, which take a few nanoseconds each
_WORK_OF_A_TILE = 32

_STRIDE = MARGIN  # generations from one count of the population to the next
_LEAST_CALM = 6  # strides
_SHORT_RHYTHM = 3  # strides. Longer ones are looked for only now and then.
_LONG_LOOK_EVERY = 32

_rhythm = inner(foresight.rhythm)


class Workspace(NamedTuple):
    """All that one thread needs to run soups."""

    is_tiled: bool
    tiles: Tiles
    world: CellList
    watch: Watch
    populations: Numbers


class Ash(NamedTuple):
    """What a batch of soups left."""

    fates: Numbers  # by soup
    forms: Numbers  # by cluster
    cells: Numbers
    clusters: Numbers  # by cell


def new_workspace(rule: int) -> Workspace:
    is_tiled = not family.of(rule)
    most_cells = MOST_CELLS[not is_tiled]
    return Workspace(
        is_tiled,
        new_tiles(rule if is_tiled else 0),
        new_list(rule, most_cells),
        new_watch(rule, most_cells),
        np.zeros(MOST_GENERATIONS // _STRIDE + 1, np.int64),
    )


def settle_soups(
    space: Workspace, places: Numbers, soups: NDArray[np.uint8], stop: NDArray[np.bool_]
) -> Ash:
    """A soup is a row that says which of `places` are alive. Setting `stop[0]` cuts it short."""
    room = len(soups) * len(space.world.cells)
    ash = Ash(*(np.empty(length, np.int64) for length in (len(soups), room, room, room)))
    done, clusters, cells = _settle_soups(space, places, soups, stop, ash)
    return Ash(ash.fates[:done], ash.forms[:clusters], ash.cells[:cells], ash.clusters[:cells])


@cached
def _settle_soups(
    space: Workspace, places: Numbers, soups: NDArray[np.uint8], stop: NDArray[np.bool_], ash: Ash
) -> tuple[int, int, int]:
    world, watch = space.world, space.watch
    done = clusters = cells = 0
    while done < len(soups) and not stop[0]:
        population = _pour(soups[done], places, world.cells)
        ash.fates[done], population = _settle(space, population)
        for number in range(population if ash.fates[done] == SETTLED else 0):
            label = world.labels[number]
            if watch.forms[NOW, label]:  # its first cell: from now on, its parent is its number
                ash.forms[clusters], watch.forms[NOW, label] = watch.forms[NOW, label], 0
                watch.parents[label] = clusters
                clusters += 1
            ash.cells[cells], ash.clusters[cells] = world.cells[number], watch.parents[label]
            cells += 1
        done += 1
    return done, clusters, cells


@inner
def _pour(soup: NDArray[np.uint8], places: Numbers, cells: Numbers) -> int:
    population = 0
    for number in range(len(places)):
        cells[population] = places[number] + 1
        population += soup[number]
    return population


@expanded
def _settle(space: Workspace, population: int) -> tuple[int, int]:
    """Gives the fate of the cells in `space.world`, and how many it then has."""
    is_tiled, tiles, world, watch, populations = space
    block = world.steps.shape[1]
    strides = work = next_watch = watches = 0
    if is_tiled:
        load(tiles, world.cells, population)
    while strides < len(populations) and work < MOST_WORK:
        if is_tiled:
            if not has_room(tiles):
                unload(tiles, world.cells)
                if not (load(tiles, world.cells, population) and has_room(tiles)):
                    return EXPLODED, 0
            population, awake = stride(tiles)
            work += _WORK_OF_A_TILE * awake
        else:
            for generation in range(_STRIDE):
                if population < len(world.cells):
                    work += block * population
                    population = apply_rule(world, count_neighbours(world, population), generation)
        if not population:
            return SETTLED, 0
        if population >= len(world.cells):
            return EXPLODED, 0
        populations[strides] = population
        strides += 1
        longest = _SHORT_RHYTHM if strides % _LONG_LOOK_EVERY else MOST_PERIOD // _STRIDE
        period = (
            _rhythm(populations[:strides], _LEAST_CALM, longest) if strides >= next_watch else 0
        )
        if period:
            # The population's period may be only a part of the pattern's, or no sign of one.
            patience = min(4 * _STRIDE * period << min(watches, 12), 2 * MOST_PERIOD)
            patience = min(
                patience, (MOST_WORK - work) // (block * population) // _STRIDE * _STRIDE
            )
            if is_tiled:
                unload(tiles, world.cells)
            watched, later, has_settled = watch_list(watch, world, population, patience)
            if has_settled:
                return SETTLED, later
            work += block * population * watched
            if not is_tiled:
                population = later
            watches += 1
            next_watch = strides + (_LEAST_CALM << watches // 2)
    return RESTLESS, 0
