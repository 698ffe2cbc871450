"""Sorts candidates by what they look like from across a room, so that neighbours can differ."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from explorer.style import BLOB, CELL, SHIPS
from explorer.world.family import CUBIC, HEXAGONAL, PENTAGONAL, TRIANGULAR
from lifedial.engines.rule_bits import kinds_of, states_in
from lifedial.surveys.show.scoring import SEEDS, SYMMETRIC
from lifedial.surveys.show.trials import Candidates

_LONGEST_GROWTH = 300  # generations, after which nobody remembers the seed
_MOST_GREEN_IN_TRAILS, _LEAST_GREEN_IN_BLOTS = 0.27, 0.52  # of the lit LEDs
_LEAST_FORM_OF_ISLANDS = 0.38
_LIT_STEPS, _GREEN_STEPS = (0.18, 0.26, 0.34), (0.15, 0.4, 0.6)


class Kind(IntEnum):
    FLEETS = 0
    SPARKS = 1
    ISLANDS = 2
    KALEIDOSCOPES = 3
    MANDALAS = 4
    BLOOMS = 5
    WAVES = 6
    MIRRORED_WAVES = 7
    RIPPLES = 8
    HEXAGONS = 9
    TRIANGLES = 10
    CUBES = 11
    PENTAGONS = 12
    INKBLOTS = 13


def appearances_of(candidates: Candidates) -> NDArray[np.intp]:
    """The table's byte: the kind, then how much is lit, and how much of that is green."""
    start, grid = candidates["start"], kinds_of(candidates["rule"])
    green = candidates["green"] / np.maximum(candidates["lit"], 0.01)
    is_symmetric = np.isin(start, SYMMETRIC)
    has_trails = (states_in(candidates["rule"]) > 2) & (green < _MOST_GREEN_IN_TRAILS)
    is_growth = np.isin(start, SEEDS) & (candidates["length"] <= _LONGEST_GROWTH)
    signs = {  # the first that holds decides
        Kind.FLEETS: start == SHIPS,
        Kind.RIPPLES: start == CELL,
        Kind.HEXAGONS: grid == HEXAGONAL,
        Kind.TRIANGLES: grid == TRIANGULAR,
        Kind.CUBES: grid == CUBIC,
        Kind.MIRRORED_WAVES: has_trails & is_symmetric,
        Kind.MANDALAS: is_growth & is_symmetric,
        Kind.PENTAGONS: grid == PENTAGONAL,
        Kind.WAVES: has_trails,
        Kind.BLOOMS: start == BLOB,
        Kind.INKBLOTS: is_symmetric & (green >= _LEAST_GREEN_IN_BLOTS),
        Kind.KALEIDOSCOPES: is_symmetric,
        Kind.ISLANDS: candidates["form"] >= _LEAST_FORM_OF_ISLANDS,
    }
    kinds = np.select(list(signs.values()), list(signs), Kind.SPARKS)
    shades = 4 * np.digitize(candidates["lit"], _LIT_STEPS) + np.digitize(green, _GREEN_STEPS)
    return np.asarray(16 * kinds + shades)
