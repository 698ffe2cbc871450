"""Shares a search's soups among threads, and gathers their ash in order."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.model import family
from lifedial import symmetric
from lifedial.census.objects import Entry, Object, entries_of
from lifedial.engines.plane import cells_of, tables_of
from lifedial.search.settling import (
    EXPLODED,
    MOST_SOUPS,
    RESTLESS,
    SETTLED,
    STEADY,
    Ash,
    Workspace,
    new_workspace,
    settle_soups,
)
from lifedial.search.soups import full_shape, places_in, shape_of, sides_for, soups
from lifedial.search.tally import Tally
from lifedial.threads import in_order
from lifedial.worlds import States

MOST_SHAPES = 100_000  # which are all kept, so a search ends when it has found so many

_BATCHES_AHEAD = 4  # for each thread, so that one slow soup does not leave the others idle
_TRIAL_SEED, _TRIAL_SOUPS = 0, 16


@dataclass(frozen=True)
class Results:
    """Of a soup that did not settle, only what grew is counted. `Search.soup` takes the numbers."""

    entries: list[Entry]
    soups: int
    exploded: int  # grew without end
    restless: int  # were still changing at the limit
    first_soups: dict[Object, int]  # the number of a soup that leaves each
    unsettled: list[int]  # the numbers of the first of those that exploded or were restless


class Search:
    """A ValueError says that the rule has no background, or that its grid lacks the symmetry."""

    def __init__(self, rule: int, side: int | None = None, symmetry: str = symmetric.NONE) -> None:
        tables_of(rule)
        symmetric.check(symmetry, rule)
        self.rule, self.symmetry = family.possible(rule), symmetry
        self._stop = np.zeros(1, np.bool_)
        self._idle: list[Workspace] = []
        self._square = shape_of(self.rule, side or self._side_that_settles())
        self.soup_shape = full_shape(self._square, symmetry)
        self._settle(_TRIAL_SEED, range(0), self._square)  # so that it is compiled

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
        tally = Tally(self.rule, lambda number: cells_of(self.soup(seed, number)))
        with closing(self._batches(count, seed, threads)) as batches:
            for ash in batches:
                tally.add(ash)
                advance(len(ash.fates))
                if len(ash.fates) < MOST_SOUPS or self._stop[0] or tally.shapes >= MOST_SHAPES:
                    break
        return Results(
            entries_of(tally.objects()),
            int(tally.fates.sum()),
            int(tally.fates[STEADY] + tally.fates[EXPLODED]),
            int(tally.fates[RESTLESS]),
            tally.first_soups,
            tally.unsettled,
        )

    def soup(self, seed: int, number: int) -> States:
        row = soups(seed, range(number, number + 1), self._square, self.symmetry)
        return row.reshape(self.soup_shape)

    def _batches(self, count: int, seed: int, threads: int) -> Generator[Ash, None, None]:
        batches = (range(at, min(at + MOST_SOUPS, count)) for at in range(0, count, MOST_SOUPS))
        settle = partial(self._settle, seed, shape=self._square)
        try:
            yield from in_order(settle, batches, threads, _BATCHES_AHEAD * threads, self.stop)
        finally:
            self._stop[0] = False

    def _settle(self, seed: int, numbers: range, shape: tuple[int, ...]) -> Ash:
        try:
            space = self._idle.pop()
        except IndexError:
            space = new_workspace(self.rule)
        starts = soups(seed, numbers, shape, self.symmetry)
        ash = settle_soups(space, places_in(full_shape(shape, self.symmetry)), starts, self._stop)
        self._idle.append(space)
        return ash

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
