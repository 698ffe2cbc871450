"""A dial for a rule that is nowhere lively, found by watching it.

The survey first looks at generation 120, and by then most rules have done all that they will. Here
every generation counts, so a maze that grows for a second is found at the density where it grows.
"""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from explorer.dial import Dial
from explorer.world.grid import STANDARD
from explorer.world.soup import random_world
from lifedial import grids
from lifedial.atlas.findings import DENSITIES, SEED, STARTS
from lifedial.atlas.search import Find

WATCHED = 200  # generations

_FEWEST_SIGHTS = 12  # generations worth seeing, in three starts of four
_FEWEST_CHANGES = 20
_LEAST_FORM = 0.18
_MOST_SWING = 0.2  # of the panel, from one generation to the next


def best_dial(find: Find) -> Dial | None:
    """At the density with the most to see, and just long enough. None if there is too little."""
    forms = _forms(find.rule)  # by generation, density and start
    sights = np.quantile(np.count_nonzero(forms, axis=0), 0.25, axis=1)
    merits = np.quantile(forms.sum(axis=0), 0.25, axis=1) * (sights >= _FEWEST_SIGHTS)
    if not merits.any():
        return None
    best = int(merits.argmax())
    last_sight = WATCHED + 1 - np.median((forms[::-1, best] > 0).argmax(axis=0))
    dial = find.dial.with_density(DENSITIES[best])
    paced = (dial.with_pace_of(Dial(f"0000000{length}0")) for length in range(10))
    return next(each for each in paced if each.length > last_sight)


def torus_effect(rule: int) -> str | None:
    """In words, if all starts end at one moment here, and none on a slightly larger torus."""
    starts = np.moveaxis(_starts()[:, :, len(DENSITIES) // 2], 2, 0)
    ends = {_end(start, rule) for start in starts}
    if len(ends) > 1 or not (end := ends.pop()):
        return None
    if any(_end(np.pad(start, ((0, 5), (0, 3)), "wrap"), rule) for start in starts):
        return None
    return (
        f"On the panel's {STANDARD.width} x {STANDARD.height} torus, a random start {end}. "
        "That is the doing of the torus: on one a little larger, the rule plays on."
    )


def _starts() -> grids.Grid:
    """By row, column, density and start, so that one step plays them all."""
    seeds = range(SEED, SEED + STARTS)
    worlds = [[grids.unpack(random_world(seed, each)) for seed in seeds] for each in DENSITIES]
    return np.ascontiguousarray(np.moveaxis(np.array(worlds), (2, 3), (0, 1)))


def _forms(rule: int) -> NDArray[np.float64]:
    """How bold each generation's shapes are, or 0 if it is shapeless, settled or a flash."""
    worlds = grids.generations(_starts(), rule)
    earlier, before = next(worlds), next(worlds)
    forms = []
    for world in islice(worlds, WATCHED):
        alive = _share(world)
        form = np.maximum(_correlation(world, alive, 1), _correlation(world, alive, 2) / 2)
        is_changing = _share(world ^ earlier) * STANDARD.width * STANDARD.height >= _FEWEST_CHANGES
        is_steady = abs(alive - _share(before)) <= _MOST_SWING
        forms.append(form * (is_changing & is_steady & (form >= _LEAST_FORM)))
        earlier, before = before, world
    return np.array(forms)


def _share(cells: grids.Grid) -> NDArray[np.float64]:
    return np.asarray(cells.sum(axis=(0, 1), dtype=np.uint16) / (cells.shape[0] * cells.shape[1]))


def _correlation(
    world: grids.Grid, alive: NDArray[np.float64], distance: int
) -> NDArray[np.float64]:
    pairs = _share(world * (np.roll(world, distance, 0) + np.roll(world, distance, 1))) / 2
    return (pairs - alive**2) / np.maximum(alive - alive**2, 1e-9)


def _end(start: grids.Grid, rule: int) -> str | None:
    seen: set[bytes] = set()
    for generation, world in enumerate(islice(grids.generations(start, rule), WATCHED)):
        if not world.any():
            return f"dies at generation {generation}"
        if world.tobytes() in seen:
            return f"repeats itself at generation {generation}"
        seen.add(world.tobytes())
    return None
