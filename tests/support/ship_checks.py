"""Checks the table's ships against the plain statement in geometry.py.

`python tests/support/ship_checks.py` checks every ship of every rule. The suite takes a sample.
"""

import sys
from functools import cache
from operator import add

from lifedial import spaceships  # first, since it makes the firmware importable

# isort: split
import geometry
import rules
from explorer.model import family


def moved(state, step):
    return {tuple(map(add, place, step)): value for place, value in state.items()}


def phases_of(state, rule, period):
    """From the first to its return."""
    phases = [state]
    for _ in range(period):
        phases.append(geometry.step(phases[-1], rule))
    return phases


def offset(first, later):
    """How far a pattern has moved, or None if it is another."""
    if len(first) != len(later):
        return None
    step = tuple(b - a for a, b in zip(min(first), min(later)))
    return step if moved(first, step) == later else None


def islands(state, kind):
    left, found = set(state), []
    while left:
        island = [left.pop()]
        for place in island:
            touching = left.intersection(geometry.neighbours(kind, place))
            left -= touching
            island += touching
        found.append({place: state[place] for place in island})
    return found


def is_flotilla(phases, rule):
    """Can some phase's islands be dealt into two ships that ignore each other?"""
    kind = family.kind(rule)
    # The phase with the fewest islands, short of one, has the fewest deals.
    parted = [
        (len(parts), age, parts)
        for age, phase in enumerate(phases[:-1])
        if len(parts := islands(phase, kind)) > 1
    ]
    if not parted:
        return False
    _, age, parts = min(parted)
    whole = phases[age:-1] + phases_of(phases[-1], rule, age)
    return any(_splits(one, whole, rule) for one in _deals(parts, whole[1], rule))


def _deals(parts, after, rule, one=(), two=(), at=0):
    """Each side that is right for one generation, as far as the islands dealt so far can tell."""
    if at == len(parts):
        if two:
            yield dict(one)
        return
    kind = family.kind(rule)
    undealt = {
        near
        for part in parts[at + 1 :]
        for place in part
        for near in (place, *geometry.neighbours(kind, place))
    }
    cells = tuple(parts[at].items())
    for sides in [(one + cells, two), (one, two + cells)][: 2 if at else 1]:
        first, second = (geometry.step(dict(side), rule) for side in sides)
        known = (first.keys() | second.keys() | after.keys()) - undealt
        if all(
            first.get(place, 0) + second.get(place, 0) == after.get(place, 0) for place in known
        ):
            yield from _deals(parts, after, rule, *sides, at + 1)


def _splits(one, whole, rule):
    """For ever: a front that gains on its tail may ignore it for a lap, and then need it."""
    back, seen = offset(whole[-1], whole[0]), []
    while one not in seen:
        seen.append(one)
        two = {place: value for place, value in whole[0].items() if place not in one}
        for phase in whole[1:]:
            one, two = geometry.step(one, rule), geometry.step(two, rule)
            if not one or not two or one.keys() & two.keys() or one | two != phase:
                return False
        one = moved(one, back)
    return True


def fault(ship, rule):
    """What is wrong with the table's ship under this rule, if anything."""
    phases = phases_of(geometry.state_of(ship.states), rule, ship.period)
    *earlier, last = (offset(phases[0], phase) for phase in phases[1:])
    if not last or last[:2] != (ship.dx, ship.dy) or not any(last[:2]):
        return "it does not fly as the table says"
    if family.kind(rule) not in (family.PENTAGONAL, family.TRIANGULAR) and any(earlier):
        return "its period is shorter"
    left, top, width, height = ship.berth
    for age, phase in enumerate(phases):
        for place in phase:
            for x, y, *_ in geometry.neighbours(family.kind(rule), place):
                x, y = (
                    (x + left) * ship.period - age * ship.dx,
                    (y + top) * ship.period - age * ship.dy,
                )
                if not (
                    0 <= x <= (width - 1) * ship.period and 0 <= y <= (height - 1) * ship.period
                ):
                    return "it leaves its berth"
    return "it is a flotilla" if is_flotilla(phases, rule) else None


def main():
    geometry.neighbours = cache(geometry.neighbours)  # ships all lie near the origin
    table, faults, count = spaceships.load(), 0, 0
    for rule in table.rules():
        for ship in table.ships(rule).values():
            count += 1
            if cause := fault(ship, rule):
                faults += 1
                print(f"{rules.bs(rule)}: {cause}\n{ship.states}", flush=True)
    print(f"{count:,} ships of {len(table.rules()):,} rules: {faults:,} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
