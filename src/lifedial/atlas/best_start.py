"""A dial for a rule that is nowhere lively, found by watching it from every kind of start.

The survey first looks at generation 120 of a full soup, and by then most rules have done all that
they will. Here every generation counts, so a maze is found at the start from which it grows.
"""

from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

import rules
from explorer.model import options
from explorer.model.dial import Dial
from explorer.model.grid import STANDARD
from explorer.model.options import Options
from explorer.model.soup import random_world
from explorer.model.tiling import Tiling
from explorer.show.dull_runs import GRACE, LOOK_EVERY, MOST_LIT
from explorer.starts.shapes import shaped_world
from lifedial.atlas.findings import CLASS_NAMES, DENSITIES, LIVELY, SEED, STARTS, Atlas
from lifedial.atlas.search import Find, look_up
from lifedial.engines.torus import life_like_run
from lifedial.worlds import States, unpack

WATCHED = 200  # generations

_ODD = (1, 3, 5, 7, 9)
_DENSITIES_TRIED = {
    options.SOUP: tuple(DENSITIES),
    options.BLOB: _ODD,
    options.CELL: (3,),  # which it ignores
    options.MIRROR: tuple(DENSITIES),
    options.SNOWFLAKE: _ODD,
}
_SYMMETRIC = (options.CELL, options.MIRROR, options.SNOWFLAKE)
_SYMMETRY_BONUS = 1.25
_KALEIDOSCOPE = 0.04  # the boldness of mere noise, when it is symmetric

_FEWEST_SIGHTS = 12  # generations worth seeing, in three runs of four
_FEWEST_CHANGES = 20
_LEAST_FORM, _MOST_FORM = 0.18, 0.5
_MOST_SWING = 0.2  # of the panel, from one generation to the next
_BRIEF = 63  # generations, which at full speed are over before one has looked
_SLOW_RATE = 4


def at_its_best(atlas: Atlas, rule: int) -> tuple[Find | None, list[Find]]:
    """None if no start shows it. Then the best from each start, if it had to be watched."""
    surveyed = look_up(atlas, rule)
    if surveyed.kind == CLASS_NAMES[LIVELY]:
        return surveyed, []
    finds = [
        look_up(atlas, rule, dial.density)._replace(score=score, watched=dial)
        for dial, score in filter(None, (_watch(rule, start) for start in _DENSITIES_TRIED))
    ]
    return max(finds, key=lambda find: find.score, default=None), finds


def torus_effect(rule: int) -> str | None:
    """In words, if all starts end at one moment here, and none on a slightly larger torus."""
    starts = np.moveaxis(_worlds(options.SOUP)[:, :, len(DENSITIES) // 2], 2, 0)
    ends = {_end(start, rule) for start in starts}
    if len(ends) > 1 or not (end := ends.pop()):
        return None
    if any(_end(np.pad(start, ((0, 5), (0, 3)), "wrap"), rule) for start in starts):
        return None
    return (
        f"On the panel's {STANDARD.width} x {STANDARD.height} torus, a random start {end}. "
        "That is the doing of the torus: on one a little larger, the rule plays on."
    )


def world_of(start: int, seed: int, density: int) -> States:
    if start in (options.USUAL, options.SOUP):
        return unpack(random_world(seed, density))
    return unpack(shaped_world(start, seed, density, Tiling(0)))


def _watch(rule: int, start: int) -> tuple[Dial, int] | None:
    """The dial with the most to see, just long enough, and its score. None if there is little."""
    forms, lit = _forms(rule, start)  # by generation, density and seed
    sights = np.quantile(np.count_nonzero(forms, axis=0), 0.25, axis=1)
    worse_half = np.sort(forms.mean(axis=0), axis=1)[:, : STARTS // 2]
    scores = worse_half.mean(axis=1) * (sights >= _FEWEST_SIGHTS)
    if not scores.any():
        return None
    best = int(scores.argmax())
    last_sight = WATCHED + 1 - int(np.median((forms[::-1, best] > 0).argmax(axis=0)))
    # The usual start is the soup, which the wheels can dial.
    own = Options(options.USUAL if start == options.SOUP else start)
    # The board ends a run that has its own rate once the panel is nearly all lit.
    judged = lit[GRACE - 2 : last_sight - 1 : LOOK_EVERY, best]
    score = 100 * scores[best] * (_SYMMETRY_BONUS if start in _SYMMETRIC else 1)
    if last_sight < _BRIEF and (100 * judged < MOST_LIT).all():
        own = Options(own.start, _SLOW_RATE, last_sight)
    elif last_sight < _BRIEF:
        score /= 2
    first = f"{rules.octal(rule)}{_DENSITIES_TRIED[start][best]}"
    digits = next(each for n in range(10) if Dial(each := f"{first}{n}0").length > last_sight)
    return Dial(digits, options=own), int(np.ceil(score))


@cache
def _worlds(start: int) -> States:
    """By row, column, density and seed, so that one step plays them all."""
    seeds = range(SEED, SEED + (1 if start == options.CELL else STARTS))
    worlds = [[world_of(start, seed, each) for seed in seeds] for each in _DENSITIES_TRIED[start]]
    return np.ascontiguousarray(np.moveaxis(np.array(worlds), (2, 3), (0, 1)))


def _forms(rule: int, start: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """From generation 2: how bold the shapes are, and the share of the panel that is lit.

    Boldness is 0 for a generation that is settled, a flash, or has neither shape nor symmetry.
    """
    worlds = life_like_run(_worlds(start), rule)
    earlier, before = next(worlds), next(worlds)
    least = _KALEIDOSCOPE * (start in _SYMMETRIC)
    forms, lit = [], []
    for world in islice(worlds, WATCHED):
        alive = _share(world)
        form = np.maximum(_correlation(world, alive, 1), _correlation(world, alive, 2) / 2)
        is_changing = _share(world ^ earlier) * STANDARD.width * STANDARD.height >= _FEWEST_CHANGES
        is_steady = abs(alive - _share(before)) <= _MOST_SWING
        boldness = np.where(form < _LEAST_FORM, least, np.minimum(form, _MOST_FORM))
        forms.append(boldness * (is_changing & is_steady & (alive > 0)))
        lit.append(_share(world | before))
        earlier, before = before, world
    return np.array(forms), np.array(lit)


def _share(cells: States) -> NDArray[np.float64]:
    return np.asarray(cells.sum(axis=(0, 1), dtype=np.uint16) / (cells.shape[0] * cells.shape[1]))


def _correlation(world: States, alive: NDArray[np.float64], distance: int) -> NDArray[np.float64]:
    pairs = _share(world * (np.roll(world, distance, 0) + np.roll(world, distance, 1))) / 2
    return (pairs - alive**2) / np.maximum(alive - alive**2, 1e-9)


def _end(start: States, rule: int) -> str | None:
    seen: set[bytes] = set()
    for generation, world in enumerate(islice(life_like_run(start, rule), WATCHED)):
        if not world.any():
            return f"dies at generation {generation}"
        if world.tobytes() in seen:
            return f"repeats itself at generation {generation}"
        seen.add(world.tobytes())
    return None
