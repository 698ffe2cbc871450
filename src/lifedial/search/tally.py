"""Counts the objects in the ash. A cluster is split and identified only when it is new."""

from collections import Counter

import numpy as np

from explorer.world import family
from lifedial.census.objects import Object
from lifedial.census.orbits import known_orbit
from lifedial.census.symmetries import canonical
from lifedial.census.unbounded import separate
from lifedial.engines.plane import Cells, plane_of, tables_of
from lifedial.search.settling import Ash


class Tally:
    def __init__(self, rule: int) -> None:
        self._rule, self._plane = rule, plane_of(family.kind(rule))
        self._counts: Counter[int] = Counter()
        self._by_form: dict[int, list[Object]] = {}
        self._by_shape: dict[bytes, list[Object]] = {}  # whichever way it lies

    @property
    def shapes(self) -> int:
        return len(self._by_shape)

    def add(self, ash: Ash) -> None:
        forms, firsts, counts = np.unique(ash.forms, return_index=True, return_counts=True)
        for form, first, count in zip(forms.tolist(), firsts.tolist(), counts.tolist()):
            if form not in self._by_form:
                self._by_form[form] = self._objects_in(np.sort(ash.cells[ash.clusters == first]))
            self._counts[form] += count

    def objects(self) -> Counter[Object]:
        objects: Counter[Object] = Counter()
        for form, count in self._counts.items():
            for each in self._by_form[form]:
                objects[each] += count
        return objects

    def _objects_in(self, cluster: Cells) -> list[Object]:
        cells = canonical([cluster], self._plane)
        if (shape := cells.tobytes()) not in self._by_shape:
            orbit = known_orbit(cells, self._plane, tables_of(self._rule))
            self._by_shape[shape] = separate(orbit, self._rule)
        return self._by_shape[shape]
