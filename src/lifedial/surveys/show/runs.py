"""The rules that are tried, and the starts that they are tried from, which are the board's own."""

from functools import cache

import numpy as np

from explorer.model import family
from explorer.model.family import CUBIC, HEXAGONAL, PENTAGONAL, SQUARE, TRIANGULAR, VON_NEUMANN
from explorer.model.grid import STANDARD, Grid
from explorer.model.options import BLOB, CELL, MIRROR, SNOWFLAKE, SOUP
from explorer.model.soup import random_world
from explorer.model.tiling import Tiling
from explorer.starts.shapes import shaped_world
from lifedial.engines import grids
from lifedial.engines.blocks import Words
from lifedial.engines.rule_bits import BIRTH_ON_0, Rules, in_family
from lifedial.surveys.show.looks import Looks, watch, watch_any

TALL, _SMALL_SQUARE = Grid(64, 64), Grid(32, 32)
# A rule that looks well from the first start of a pair is tried from the second too.
PAIRS = ((SOUP, MIRROR), (SNOWFLAKE, BLOB), (CELL,))
DENSITIES = {SOUP: (1, 2, 3, 4, 5, 6, 8), SNOWFLAKE: (3, 5, 7), CELL: (5,)}

# Each family, and the one rule in so many of it that is tried. Generations rules come in crowds.
FAMILIES = {
    **{family.make(kind): 1 for kind in (SQUARE, VON_NEUMANN, HEXAGONAL, PENTAGONAL, TRIANGULAR)},
    family.make(CUBIC): 5,
    **{family.make(SQUARE, states): 7 for states in family.OFFERED_STATES},
    **{family.make(VON_NEUMANN, states): 1 for states in (4, 8)},
    **{family.make(HEXAGONAL, states): 1 for states in (3, 4, 6, 8)},
}
# The waves with long fronts are nearly all among these, so each is tried: the counts that
# matter, and those of them that a rule must have.
_FRONTS = (
    (family.make(SQUARE, 2, (1, 2, 3), (1,)), family.make(SQUARE, 2, (2, 3))),
    (family.make(SQUARE, 2, (1, 2, 3, 4), (1, 2, 3)), family.make(SQUARE, 2, (3, 4), (2, 3))),
    (family.make(SQUARE, 2, (1, 2, 3, 4), (1, 3, 4)), family.make(SQUARE, 2, (3, 4), (3, 4))),
)
_LEAST_STATES_OF_FRONTS = 5


def rules_of(own: int, wheels: Rules) -> Rules:
    """Those of a family that are tried, among these settings of the wheels."""
    # With birth on 0 there is no dark background: a rule strobes, or is another's negative.
    rules = in_family(own, wheels)
    rules = rules[(rules == own | wheels) & (wheels & BIRTH_ON_0 == 0)]
    is_tried = rules % FAMILIES[own] == 0
    if family.states(own) >= _LEAST_STATES_OF_FRONTS:
        for counts, wanted in _FRONTS:
            is_tried |= rules & counts == wanted
    return np.extract(is_tried, rules)


def play(rules: Rules, start: int, density: int, seeds: range, count: int) -> Looks:
    """Rules of one family, from each seed. The panels take turns."""
    panels = _panels(family.kind(int(rules[0])), start)[: len(seeds)]
    parts = [
        play_on(panel, rules, start, density, seeds[turn :: len(panels)], count)
        for turn, panel in enumerate(panels)
    ]
    return np.concatenate(parts, axis=1)


def play_on(panel: Grid, rules: Rules, start: int, density: int, seeds: range, count: int) -> Looks:
    """Any panel up to 64 x 64, but for cubes, which have no more than 64 x 32."""
    starts = _starts(family.kind(int(rules[0])), panel, start, density, seeds)
    return watch(rules, starts, panel, count)


def play_any(panel: Grid, rule: int, ways: list[tuple[int, int, range]], count: int) -> Looks:
    """One rule of any space, from each start, density and seeds: an array (runs, looks, fields)."""
    starts = np.concatenate([_starts(SQUARE, panel, *way) for way in ways])
    return watch_any(rule, starts, panel, count)


def _panels(kind: int, start: int) -> tuple[Grid, ...]:
    """Where cells are large, 64 x 64 costs no more."""
    if kind in (HEXAGONAL, PENTAGONAL, TRIANGULAR):
        return STANDARD, TALL
    # On a square panel a ripple meets itself on all sides at once, and many do not survive that.
    return (STANDARD, _SMALL_SQUARE) if start == CELL and kind != CUBIC else (STANDARD,)


@cache
def _starts(kind: int, panel: Grid, start: int, density: int, seeds: range) -> Words:
    tiling = Tiling(family.make(kind), panel)
    worlds = [
        random_world(seed, density, tiling)
        if start == SOUP
        else shaped_world(start, seed, density, tiling)
        for seed in seeds
    ]
    return np.array([grids.words_of(world, tiling) for world in worlds])
