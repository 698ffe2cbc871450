"""Runs one object by itself on the torus, to find its period and how fast it moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from lifedial.census.orbits import Orbit, orbit_of
from lifedial.census.speeds import speed_of
from lifedial.engines.plane import Cells, Points
from lifedial.engines.torus import Torus
from lifedial.worlds import States


@dataclass(frozen=True, eq=False)
class Cycle:
    period: int
    speed: str | None
    fewest_cells: int
    orbit: Orbit | None  # on a plane, or None if it needs the torus


def find_cycle(
    start: Cells, torus: Torus, tables: Sequence[States], budget: Iterator[int]
) -> Cycle | None:
    """Run it until it has its first shape again, anywhere. A generation takes one from `budget`."""
    smallest = start  # of the phases from which `tables` begin
    cases = torus.cases(torus.states(start), tables[0])
    first_tally = np.bincount(cases.ravel()).tolist()
    for period, (table, _) in enumerate(zip(cycle(tables), budget), 1):
        states = table.take(cases)
        cases = torus.cases(states, table)
        if period % len(tables):
            continue
        if np.count_nonzero(states) < len(smallest):
            smallest = torus.cells(states)
        if np.bincount(cases.ravel()).tolist() != first_tally:
            continue
        moves = torus.moves(start, states)
        # The widest gap may lie inside the object, as between a shuttle and its blocks, and in a
        # larger phase, sparks may close the gap outside it. The plane also shows which way round
        # a move went.
        for cells in torus.unwrappings(smallest) if len(moves) else ():
            orbit = orbit_of(cells, torus.plane, tables, period)
            if orbit and orbit.period == period:
                speed = speed_of(orbit.move.tolist(), period, torus.plane.kind)
                return Cycle(period, speed, len(smallest), orbit)
        if move := _move_on_torus(moves, torus):
            return Cycle(period, speed_of(move, period, torus.plane.kind), len(smallest), None)
    return None


def _move_on_torus(moves: Points, torus: Torus) -> tuple[int, ...] | None:
    """The shortest of the moves that bring a shape onto its later self."""
    # Stripes that swap places fit a move one way as well as the other: they are not moving.
    either_way = {tuple(move) for move in torus.shortest(-moves).tolist() if any(move)}
    one_way = [move for move in map(tuple, moves.tolist()) if move not in either_way]
    return min(one_way, key=lambda move: sum(map(abs, move)), default=None)
