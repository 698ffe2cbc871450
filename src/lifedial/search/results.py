"""Shares a search's soups among threads, and gathers their ash in order."""

import threading
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.model import family
from lifedial.census.objects import Entry, Object, entries_of
from lifedial.census.orbits import known_orbit
from lifedial.census.symmetries import canonical
from lifedial.census.unbounded import separate
from lifedial.engines.plane import Cells, plane_of, tables_of
from lifedial.search.settling import EXPLODED, RESTLESS, SETTLED, Ash, new_workspace, settle_soups
from lifedial.search.soups import places_in, shape_of, sides_for, soups
from lifedial.surveys.driver import in_order

MOST_SHAPES = 100_000  # which are all kept, so a search ends when it has found so many

_BATCH = 64
_BATCHES_AHEAD = 4  # for each thread, so that one slow soup does not leave the others idle
_TRIAL_SEED, _TRIAL_SOUPS = 0, 16


@dataclass(frozen=True)
class Results:
    """The entries are of the soups that settled."""

    entries: list[Entry]
    soups: int
    exploded: int  # grew past the limit
    restless: int  # were still changing at the limit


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


class Search:
    """A ValueError says that the rule has no background for objects to stand against."""

    def __init__(self, rule: int, side: int | None = None) -> None:
        tables_of(rule)
        self.rule = family.possible(rule)
        self._stop = np.zeros(1, np.bool_)
        self._of_thread = threading.local()
        self.soup_shape = shape_of(self.rule, side or self._side_that_settles())
        self._settle(_TRIAL_SEED, range(0), self.soup_shape)  # so that it is compiled

    def stop(self) -> None:
        """End `run` once each thread has finished its soup. Safe in a signal's handler."""
        self._stop[0] = True

    def run(
        self,
        count: int,
        seed: int,
        threads: int = 1,
        advance: Callable[[int], None] = lambda soups: None,
    ) -> Results:
        """The seed's first `count` soups, or fewer if it is stopped. `advance` is told of them."""
        tally, fates = Tally(self.rule), np.zeros(3, np.int64)
        with closing(self._batches(count, seed, threads)) as batches:
            for ash in batches:
                tally.add(ash)
                fates += np.bincount(ash.fates, minlength=len(fates))
                advance(len(ash.fates))
                if len(ash.fates) < _BATCH or self._stop[0] or tally.shapes >= MOST_SHAPES:
                    break
        return Results(
            entries_of(tally.objects()),
            int(fates.sum()),
            int(fates[EXPLODED]),
            int(fates[RESTLESS]),
        )

    def _batches(self, count: int, seed: int, threads: int) -> Generator[Ash, None, None]:
        batches = (range(at, min(at + _BATCH, count)) for at in range(0, count, _BATCH))
        settle = partial(self._settle, seed, shape=self.soup_shape)
        try:
            yield from in_order(settle, batches, threads, _BATCHES_AHEAD * threads, self.stop)
        finally:
            self._stop[0] = False

    def _settle(self, seed: int, numbers: range, shape: tuple[int, ...]) -> Ash:
        if not hasattr(self._of_thread, "workspace"):
            self._of_thread.workspace = new_workspace(self.rule)
        starts = soups(seed, numbers, shape)
        return settle_soups(self._of_thread.workspace, places_in(shape), starts, self._stop)

    def _side_that_settles(self) -> int:
        """The largest at which half of some trial soups do. It is the same for every seed."""
        sides = sides_for(self.rule)
        for side in sides[:-1]:
            failures = 0
            for number in range(_TRIAL_SOUPS):
                ash = self._settle(
                    _TRIAL_SEED, range(number, number + 1), shape_of(self.rule, side)
                )
                failures += ash.fates[0] != SETTLED
                if 2 * failures > _TRIAL_SOUPS:
                    break
            else:
                return side
        return sides[-1]
