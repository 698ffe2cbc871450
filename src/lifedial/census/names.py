"""Names objects. One keeps its name under any rule in which it has the same phases."""

import re
from functools import cache

import numpy as np

from explorer.model import family
from lifedial import apgcode
from lifedial.census.known_objects import OBJECTS
from lifedial.census.orbits import known_orbit, orbit_of
from lifedial.census.symmetries import canonical
from lifedial.engines.plane import Cells, cells_of, places_of, plane_of, tables_of

# Carter Bays's gliders: for each rule, a phase in RLE, with / between slices.
GLIDERS = {
    family.make(family.PENTAGONAL, born=(3, 4, 6), survive=(2, 3)): "5b2o$3b2obo$2o$bo2bo",
    family.make(family.TRIANGULAR, born=(4, 6), survive=(4, 5, 6)): "4o$4o",
    family.make(family.TRIANGULAR, born=(3,), survive=(2, 7)): "4b2o$bo3bo",
    family.make(family.CUBIC, born=(5,), survive=(4, 5)): "b2o$o2bo$b2o/b2o$o2bo",
    family.make(family.CUBIC, born=(6,), survive=(5, 6, 7)): "2o$obo$o/2o$obo$o",
}


def name_for(form: Cells, rule: int, period: int) -> str | None:
    """`form` is the object's canonical phase."""
    kind = family.kind(rule)
    known = _known(family.SQUARE if kind == family.VON_NEUMANN else kind, period)
    if form.tobytes() not in known:
        return None
    name, home = known[form.tobytes()]
    if rule == home:
        return name
    here, there = (orbit_of(form, plane_of(kind), tables_of(each), period) for each in (rule, home))
    is_same = here and there and all(map(np.array_equal, here.generations, there.generations))
    return name if is_same else None


def longest_period() -> int:
    return max(apgcode.period(code) for named in OBJECTS.values() for code in named.values())


@cache
def _known(kind: int, period: int) -> dict[bytes, tuple[str, int]]:
    """One period at a time, so that a census of blocks and blinkers runs no large object."""
    named = [(rule, "glider", cells_in(runs)) for rule, runs in GLIDERS.items()]
    named += [
        (rule, name, cells_of(apgcode.decode(code)))
        for rule, codes in OBJECTS.items()
        for name, code in codes.items()
        if apgcode.period(code) == period
    ]
    known, plane = {}, plane_of(kind)
    for rule, name, cells in named:
        if family.kind(rule) == kind:
            orbit = known_orbit(cells, plane, tables_of(rule))
            if orbit.period == period:
                known[canonical(orbit.generations, plane).tobytes()] = name, rule
    return known


def cells_in(runs: str) -> Cells:
    text = re.sub(r"(\d+)(.)", lambda run: int(run[1]) * run[2], runs)
    points = [
        (x, y, z)
        for z, layer in enumerate(text.split("/"))
        for y, row in enumerate(layer.split("$"))
        for x, mark in enumerate(row)
        if mark == "o"
    ]
    return places_of(np.array(points)) + 1
