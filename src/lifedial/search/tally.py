"""Counts what a search's soups leave, in their order, and notes which soup first left each kind."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from explorer.model import family
from lifedial.census.growth import engines_in, other_growth
from lifedial.census.objects import Object
from lifedial.census.orbits import known_orbit
from lifedial.census.parts import separate
from lifedial.census.symmetries import canonical
from lifedial.engines.plane import Cells, plane_of, tables_of
from lifedial.search.settling import FATES, RESTLESS, SETTLED, STEADY, Ash

MOST_UNSETTLED = 1000  # soups that are kept

# To find an engine takes as long as thousands of soups, so only so many new marks are looked into.
_FIRST_LOOKS, _SOUPS_FOR_A_LOOK = 12, 2000


class Tally:
    """`start_of` gives the cells of a soup, by its number."""

    def __init__(self, rule: int, start_of: Callable[[int], Cells]) -> None:
        self._rule, self._plane, self._start_of = rule, plane_of(family.kind(rule)), start_of
        self._counts: Counter[int] = Counter()  # by form
        self._growths: Counter[Object] = Counter()
        self._by_form: dict[int, Sequence[Object]] = {}
        self._by_shape: dict[bytes, Sequence[Object]] = {}  # whichever way it lies
        self._by_mark: dict[int, list[Object]] = {}
        self.fates = np.zeros(len(FATES), np.int64)  # how many soups had each
        self.first_soups: dict[Object, int] = {}
        self.unsettled: list[int] = []

    @property
    def shapes(self) -> int:
        return len(self._by_shape)

    def add(self, ash: Ash) -> None:
        """The next soups."""
        before = int(self.fates.sum())
        forms, counts = (each.tolist() for each in np.unique(ash.forms, return_counts=True))
        self._counts.update(dict(zip(forms, counts)))
        new = [form for form in forms if form not in self._by_form]
        for first, form in sorted(((ash.forms == form).argmax(), form) for form in new):
            self._by_form[form] = self._objects_in(np.sort(ash.cells[ash.clusters == first]))
            self._note(self._by_form[form], before + int(ash.soups[first]))
        for at in np.flatnonzero(ash.fates != SETTLED).tolist():
            if len(self.unsettled) < MOST_UNSETTLED:
                self.unsettled.append(before + at)
            if ash.fates[at] != RESTLESS:
                growths = self._growths_in(ash, at, before + at)
                self._growths.update(growths)
                self._note(growths, before + at)
        self.fates += np.bincount(ash.fates, minlength=len(FATES))

    def objects(self) -> Counter[Object]:
        objects = self._growths.copy()
        for form, count in self._counts.items():
            for each in self._by_form[form]:
                objects[each] += count
        return objects

    def _note(self, objects: Sequence[Object], soup: int) -> None:
        for each in objects:
            self.first_soups.setdefault(each, soup)

    def _objects_in(self, cluster: Cells) -> Sequence[Object]:
        cells = canonical([cluster], self._plane)
        if (shape := cells.tobytes()) not in self._by_shape:
            orbit = known_orbit(cells, self._plane, tables_of(self._rule))
            self._by_shape[shape] = separate(orbit, self._rule)
        return self._by_shape[shape]

    def _growths_in(self, ash: Ash, at: int, soup: int) -> list[Object]:
        glimpse, mark = np.sort(ash.cells[ash.clusters == -1 - at]), int(ash.marks[at])
        may_look = len(self._by_mark) < _FIRST_LOOKS + soup // _SOUPS_FOR_A_LOOK
        if ash.fates[at] == STEADY and mark not in self._by_mark and may_look:
            self._by_mark[mark] = [*engines_in(glimpse, self._rule, int(ash.periods[at]))]
        return self._by_mark.get(mark) or [other_growth(self._start_of(soup), glimpse, self._rule)]
