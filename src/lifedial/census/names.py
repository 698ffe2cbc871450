"""Names objects. One keeps its name under any rule in which it has the same phases."""

import re
from functools import cache

import numpy as np

from explorer.model import family
from lifedial.census.orbits import Orbit, known_orbit, orbit_of
from lifedial.census.symmetries import canonical
from lifedial.engines.plane import Cells, places_of, plane_of, tables_of
from rules import LIFE

# Carter Bays's gliders: for each rule, a phase in RLE, with / between slices.
GLIDERS = {
    family.make(family.PENTAGONAL, born=(3, 4, 6), survive=(2, 3)): "5b2o$3b2obo$2o$bo2bo",
    family.make(family.TRIANGULAR, born=(4, 6), survive=(4, 5, 6)): "4o$4o",
    family.make(family.TRIANGULAR, born=(3,), survive=(2, 7)): "4b2o$bo3bo",
    family.make(family.CUBIC, born=(5,), survive=(4, 5)): "b2o$o2bo$b2o/b2o$o2bo",
    family.make(family.CUBIC, born=(6,), survive=(5, 6, 7)): "2o$obo$o/2o$obo$o",
}

# One phase of each, in RLE. The names are those of Stephen Silver's Life Lexicon.
OBJECTS = {
    "block": "2o$2o",
    "tub": "bo$obo$bo",
    "boat": "2o$obo$bo",
    "beehive": "b2o$o2bo$b2o",
    "ship": "2o$obo$b2o",
    "barge": "bo$obo$bobo$2bo",
    "snake": "2obo$ob2o",
    "aircraft carrier": "2o$o2bo$2b2o",
    "loaf": "b2o$o2bo$bobo$2bo",
    "long boat": "2o$obo$bobo$2bo",
    "eater1": "2o$obo$2bo$2b2o",
    "python": "2o$obobo$3b2o",
    "pond": "b2o$o2bo$o2bo$b2o",
    "mango": "b2o$o2bo$bo2bo$2b2o",
    "long barge": "bo$obo$bobo$2bobo$3bo",
    "long ship": "2o$obo$bobo$2b2o",
    "shillelagh": "2o$o2b2o$b2obo",
    "canoe": "3b2o$4bo$3bo$obo$2o",
    "tub with tail": "bo$obo$bobo$3bo$3b2o",
    "hat": "2bo$bobo$bobo$2ob2o",
    "integral sign": "3b2o$2bobo$2bo$obo$2o",
    "boat-tie": "bo$obo$b2o$3b2o$3bobo$4bo",
    "ship-tie": "2o$obo$b2o$3b2o$3bobo$4b2o",
    "big S": "4b2o$3bo2bo$3bob2o$2obo$o2bo$b2o",
    "bi-loaf": "bo$obo$o2bo$b2obo$3bobo$3bo2bo$4b2o",
    "paperclip": "2b2o$bo2bo$bob2o$2obo$o2bo$b2o",
    "bi-pond": "b2o$o2bo$o2bo$b2ob2o$3bo2bo$3bo2bo$4b2o",
    "blinker": "3o",
    "toad": "b3o$3o",
    "beacon": "2o$o$3bo$2b2o",
    "clock": "2bo$obo$bobo$bo",
    "bipole": "2o$obo2$2bobo$3b2o",
    "pulsar": (
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$"
        "2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o"
    ),
    "mold": "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo",
    "figure-8": "3o$3o$3o$3b3o$3b3o$3b3o",
    "pentadecathlon": "2bo4bo$2ob4ob2o$2bo4bo",
    "glider": "bo$2bo$3o",
    "lightweight spaceship": "bo2bo$o$o3bo$4o",
    "middleweight spaceship": "3bo$bo3bo$o$o4bo$5o",
    "heavyweight spaceship": "3b2o$bo4bo$o$o5bo$6o",
}


def name_for(form: Cells, rule: int) -> str | None:
    """`form` is the object's canonical phase."""
    kind = family.kind(rule)
    known = _known(family.SQUARE if kind == family.VON_NEUMANN else kind)
    if form.tobytes() not in known:
        return None
    name, home = known[form.tobytes()]
    here = orbit_of(form, plane_of(kind), tables_of(rule), home.period)
    is_same = here and all(map(np.array_equal, here.generations, home.generations))
    return name if here and is_same and here.period == home.period else None


@cache
def _known(kind: int) -> dict[bytes, tuple[str, Orbit]]:
    named = [(LIFE, name, runs) for name, runs in OBJECTS.items()]
    named += [(rule, "glider", runs) for rule, runs in GLIDERS.items()]
    known, plane = {}, plane_of(kind)
    for rule, name, runs in named:
        if family.kind(rule) == kind:
            form = canonical(known_orbit(cells_in(runs), plane, tables_of(rule)).generations, plane)
            known[form.tobytes()] = name, known_orbit(form, plane, tables_of(rule))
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
