"""Runs soups on the unbounded plane until each has settled, or has reached a limit."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.model import family
from lifedial.census import foresight
from lifedial.census.orbits import MOST_PERIOD
from lifedial.engines.cell_list import CellList, apply_rule, count_neighbours, new_list
from lifedial.engines.compiling import cached, expanded, inlined, inner
from lifedial.engines.lookups import Numbers, scrambled
from lifedial.engines.tiles import (
    AWAKE,
    MARGIN,
    Tiles,
    load,
    new_tiles,
    run,
    stir,
    unload,
)
from lifedial.search.escapes import GLIDER, LOOK_EVERY, Escapes, list_gliders, look, new_escapes
from lifedial.search.watching import NOW, Watch, new_watch, watch_list, watch_stride

# A soup's fate. A steady one gains as much in every period, and a restless one does not grow.
FATES = SETTLED, STEADY, EXPLODED, RESTLESS = range(4)
MOST_GENERATIONS = 60_000
# The first of each pair is for the tiles, and the second for the slower list.
MOST_CELLS = 10_000, 2_000
MOST_WORK = 20_000_000  # in visits to a neighbour, which take a few nanoseconds each
_WORK_OF_A_TILE = 16

MOST_SOUPS = 64  # in a batch

_STRIDE = MARGIN  # generations from one count of the population to the next
# Strides in rhythm before a watch. Tiles wait longer, since a sweep mostly makes it needless.
_LEAST_CALM = 48, 6
_CALM_FOR_A_SWEEP = 24  # strides with one population, which is enough if only ships are awake
_SHORT_RHYTHM = 3  # strides. Longer ones are looked for only now and then.
_LONG_LOOK_EVERY = 32
_GLIMPSE_EVERY = foresight.LEAST_GROWTH // _STRIDE
_LONGEST = MOST_PERIOD // _STRIDE

_rhythm, _has_grown = inner(foresight.rhythm), inner(foresight.has_grown)
_steady_period = inner(foresight.steady_period)


class Workspace(NamedTuple):
    """All that one thread needs to run soups."""

    is_tiled: bool
    tiles: Tiles
    escapes: Escapes
    world: CellList
    watch: Watch
    populations: Numbers  # by stride
    spare: Numbers  # room for cells
    glimpse: Numbers  # the cells at some late moment, in case it does not settle
    room: Numbers  # for a batch's ash


class Ash(NamedTuple):
    """What a batch of soups left. One that did not settle leaves its glimpse, if there was one."""

    fates: Numbers  # by soup
    periods: Numbers  # by soup: of steady growth
    marks: Numbers  # by soup: a hash of the gains in that period
    forms: Numbers  # by cluster
    soups: Numbers  # by cluster
    cells: Numbers
    clusters: Numbers  # by cell. For a glimpse, it is -1 less the soup


def new_workspace(rule: int) -> Workspace:
    is_tiled = not family.of(rule)
    most_cells = MOST_CELLS[not is_tiled]
    return Workspace(
        is_tiled,
        new_tiles(rule if is_tiled else 0),
        new_escapes(rule),
        new_list(rule, most_cells),
        new_watch(rule, most_cells),
        np.zeros(MOST_GENERATIONS // _STRIDE + 1, np.int64),
        np.zeros(most_cells, np.int64),
        np.zeros(most_cells, np.int64),
        np.zeros((4, MOST_SOUPS * (most_cells + 1)), np.int64),
    )


def settle_soups(
    space: Workspace, places: Numbers, soups: NDArray[np.uint8], stop: NDArray[np.bool_]
) -> Ash:
    """A soup is a row that says which of `places` are alive. Setting `stop[0]` cuts it short."""
    assert len(soups) <= MOST_SOUPS
    ash = Ash(*np.zeros((3, len(soups)), np.int64), *space.room)
    done, clusters, cells = _settle_soups(space, places, soups, stop, ash)
    lengths = done, done, done, clusters, clusters, cells, cells
    return Ash(*(column[:length].copy() for column, length in zip(ash, lengths)))


@cached
def _settle_soups(
    space: Workspace, places: Numbers, soups: NDArray[np.uint8], stop: NDArray[np.bool_], ash: Ash
) -> tuple[int, int, int]:
    world, watch, counts = space.world, space.watch, space.populations
    done = clusters = cells = 0
    while done < len(soups) and not stop[0]:
        population = _pour(soups[done], places, world.cells)
        fate, population, strides, period = _settle(space, population)
        ash.fates[done], ash.periods[done] = fate, _STRIDE * period
        for at in range(strides - period, strides):
            gains = counts[at] - counts[at - 1] + (counts[at] - counts[at - 2] << 20)
            ash.marks[done] += scrambled(gains + (period << 40)) >> 16
        for number in range(population):
            if fate == SETTLED:
                label = world.labels[number]
                if watch.forms[NOW, label]:  # its first cell: from now on, its parent is its number
                    ash.forms[clusters], watch.forms[NOW, label] = watch.forms[NOW, label], 0
                    ash.soups[clusters], watch.parents[label] = done, clusters
                    clusters += 1
                ash.cells[cells], ash.clusters[cells] = world.cells[number], watch.parents[label]
            else:
                ash.cells[cells], ash.clusters[cells] = space.glimpse[number], -1 - done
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
def _settle(space: Workspace, population: int) -> tuple[int, int, int, int]:
    """Runs the cells in `space.world`.

    Gives their fate, the cells left there or in the glimpse, the strides, and a steady period.
    """
    is_tiled, tiles, escapes, world, watch, populations, spare, glimpse, _ = space
    block, calm = world.steps.shape[1], _LEAST_CALM[0] if is_tiled else _LEAST_CALM[1]
    strides = work = next_watch = watches = glimpsed = 0
    if is_tiled:
        load(tiles, world.cells[:population])
        escapes.taken[0] = 0
    while strides < len(populations) and work < MOST_WORK:
        if is_tiled:
            latest = populations[strides : strides + LOOK_EVERY]
            stepped = run(tiles, latest, spare)
            for at in range(len(latest)):
                latest[at] += GLIDER * escapes.taken[0]
            strides += len(latest)
            if stepped < 0 or not look(escapes, tiles, strides):
                return EXPLODED, glimpsed, strides, 0
            work += _WORK_OF_A_TILE * stepped
        else:
            for generation in range(_STRIDE):
                if population < len(world.cells):
                    work += block * population
                    population = apply_rule(world, count_neighbours(world, population), generation)
            populations[strides] = population
            strides += 1
        population = populations[strides - 1]
        if population >= len(world.cells):
            return EXPLODED, glimpsed, strides, 0
        if not population or (
            is_tiled and _may_be_done(tiles, populations[:strides]) and _sweep(space, strides)
        ):
            return SETTLED, population, strides, 0
        if strides % _GLIMPSE_EVERY == 0:
            glimpsed = _list(space, population, strides, glimpse)
            period = _steady_period(populations[:strides], _GLIMPSE_EVERY, _LONGEST)
            if period:
                return STEADY, glimpsed, strides, period
        longest = _SHORT_RHYTHM if strides % _LONG_LOOK_EVERY else _LONGEST
        is_due = strides >= next_watch and (not is_tiled or strides % 8 == 0)
        period = _rhythm(populations[:strides], calm, longest) if is_due else 0
        if period:
            # The population's period may be only a part of the pattern's, or no sign of one.
            patience = min(4 * _STRIDE * period << min(watches, 12), 2 * MOST_PERIOD)
            patience = min(
                patience, (MOST_WORK - work) // (block * population) // _STRIDE * _STRIDE
            )
            _list(space, population, strides, world.cells)
            watched, later, has_settled = watch_list(watch, world, population, patience)
            if has_settled:
                return SETTLED, later, strides, 0
            work += block * population * watched
            if not is_tiled:
                population = later
            watches += 1
            next_watch = strides + (_LEAST_CALM[1] << watches // 2)
    return EXPLODED if _has_grown(populations[:strides]) else RESTLESS, glimpsed, strides, 0


@inner
def _list(space: Workspace, population: int, strides: int, cells: Numbers) -> int:
    """Copy the pattern from whichever engine has it."""
    if space.is_tiled:
        list_gliders(space.escapes, strides, cells[unload(space.tiles, cells) :])
    else:
        for number in range(population):
            cells[number] = space.world.cells[number]
    return population


@inlined
def _may_be_done(tiles: Tiles, populations: Numbers) -> bool:
    """If the tiles are all asleep, or the population has just been level for long enough."""
    level = 1
    while level < min(len(populations), _CALM_FOR_A_SWEEP + LOOK_EVERY):
        if populations[-1 - level] != populations[-1]:
            break
        level += 1
    return not tiles.totals[AWAKE] or 0 <= level - _CALM_FOR_A_SWEEP < LOOK_EVERY


@inner
def _sweep(space: Workspace, strides: int) -> bool:
    """Whether a watch of the tiles' next stride proves that they have settled."""
    _, tiles, escapes, world, watch, populations, spare, _, _ = space
    population, off = populations[strides - 1], GLIDER * escapes.taken[0]
    stirred, later = stir(tiles, spare[2 * off :], world.cells[off:])
    if stirred < 0 or later + off != population:
        return False
    list_gliders(escapes, strides, spare)  # a glider stirs no more than the box of these two
    list_gliders(escapes, strides + 1, spare[off:])
    list_gliders(escapes, strides + 1, world.cells)
    is_asleep = not tiles.totals[AWAKE]
    if not is_asleep:
        _list(space, population, strides, watch.snapshot[0])
    return watch_stride(watch, world, population, spare[: 2 * off + stirred], is_asleep)
