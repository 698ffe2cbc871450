"""The objects among the parts of a pattern on the plane."""

from collections import Counter
from functools import lru_cache

import numpy as np

from explorer.model import family
from lifedial.census.objects import Object, object_of
from lifedial.census.orbits import Orbit, orbit_of
from lifedial.census.splitting import split
from lifedial.engines.plane import ORIGIN, Cells, plane_of, tables_of


@lru_cache(64)  # for the shared orbits of common parts
def separate(orbit: Orbit, rule: int) -> tuple[Object, ...]:
    """The objects in a pattern that recurs. Two blocks side by side are two objects."""
    plane, tables = plane_of(family.kind(rule)), tables_of(rule)
    parts = split(orbit.generations[0], plane, tables, orbit.period)
    orbits = (
        [shared_orbit(part, rule, orbit.period) for part in parts] if len(parts) > 1 else [None]
    )
    if None in orbits:
        return (object_of(orbit, rule),)
    return tuple(each for part in orbits if part for each in separate(part, rule))


def finished_objects(cells: Cells, rule: int, watch: int) -> Counter[Object]:
    """Those that stand apart for so many generations, amid what may not have settled."""
    parts = split(cells, plane_of(family.kind(rule)), tables_of(rule), watch)
    return counted([orbit for part in parts if (orbit := shared_orbit(part, rule, watch))], rule)


def counted(orbits: list[Orbit], rule: int) -> Counter[Object]:
    objects: Counter[Object] = Counter()
    for orbit, count in Counter(orbits).items():
        objects.update(separate(orbit, rule) * count)
    return objects


def shared_orbit(cells: Cells, rule: int, most_period: int) -> Orbit | None:
    """Of the same shape at the origin, so that like objects share one."""
    return _orbit_of_form(plane_of(family.kind(rule)).form(cells), rule, most_period)


@lru_cache(1024)
def _orbit_of_form(form: bytes, rule: int, most_period: int) -> Orbit | None:
    cells = np.frombuffer(form, np.int64) + ORIGIN
    return orbit_of(cells, plane_of(family.kind(rule)), tables_of(rule), most_period)
