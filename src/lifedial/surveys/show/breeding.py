"""Finds good rules in the spaces that are far too large to try whole, by breeding them.

A *brood* has one range, one number of states and one start. It begins as random rules. Then the
best of each kind have children that differ a little from them, for a few rounds.
"""

from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from explorer.model import family, isotropic, larger
from explorer.model.grid import STANDARD
from explorer.model.options import MIRROR, SOUP
from lifedial.surveys.show import runs, scoring
from lifedial.surveys.show.kinds import Kind
from lifedial.surveys.show.looks import Look, shares

RANDOM_RULES = 1000  # in a brood

_ROUNDS, _CHILDREN = 8, 6  # of each parent
# Of each kind, by start. Good soups are scarce, so they need a wider search.
_PARENTS, _KEPT = {SOUP: 48, MIRROR: 16}, {SOUP: 300, MIRROR: 150}
_LEAST_MARK = 0.34
_LEAST_PARENT = 0.03
_LOOKS = 20
_STATES = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12)
_LABELS = [label for label, _ in isotropic.LABELS]
# By count, the chance that a random rule has it. These suit waves.
_BIRTHS = (0, 0, 0.6, 0.85, 0.5, 0.5, 0.5, 0.5, 0.5)
_SURVIVALS = (0.2, 0.2, 0.4, 0.6, 0.5, 0.5, 0.5, 0.5, 0.5)


class Brood(NamedTuple):
    reach: int  # with 1, its rules are non-totalistic
    states: int
    start: int


# At range 1 a soup is speckle, and beyond 4 a panel has room for only one shape.
_REACHES = {SOUP: (2, 3, 4), MIRROR: (1, 2, 3, 4)}
BROODS = [Brood(*each, start) for start, own in _REACHES.items() for each in product(own, _STATES)]


class Bred(NamedTuple):
    mark: float
    rule: int
    start: int
    density: int
    kind: Kind


def best_of(brood: Brood, seed: int) -> list[Bred]:
    lots = Random(f"{seed} {brood.reach} {brood.states} {brood.start}")
    known: dict[int, Bred | None] = {}
    young = [_random_rule(brood, lots) for _ in range(RANDOM_RULES)]
    for _ in range(1 + _ROUNDS):
        known |= {rule: _sifted(rule, brood.start, seed) for rule in set(young) - known.keys()}
        found = sorted(filter(None, known.values()), reverse=True)
        # Rules that differ only on counts that they never meet have the very same mark.
        found = list({each.mark: each for each in found}.values())
        kinds = [[each for each in found if each.kind == kind] for kind in Kind]
        parents = [each.rule for own in kinds for each in own[: _PARENTS[brood.start]]]
        young = [_child_of(rule, lots) for rule in parents for _ in range(_CHILDREN)]
    kept = [each for own in kinds for each in own[: _KEPT[brood.start]]]
    return [each for each in kept if each.mark >= _LEAST_MARK]


def kind_of(rule: int, start: int, seen: Look) -> Kind:
    is_mirrored = start in scoring.SYMMETRIC
    if family.space(rule) != family.LARGER:
        return Kind.MIRRORED_WAVES
    if seen.frozen.mean() > scoring.WALLS:
        return Kind.INKBLOTS if is_mirrored else Kind.ISLANDS
    if is_mirrored:
        return Kind.MIRRORED_SCROLLS if start == MIRROR else Kind.BLOOMS
    if seen.green.mean() < 0.62 * seen.alive.mean():
        return Kind.SCROLLS
    return Kind.BUGS if seen.glow.mean() < 0.42 else Kind.WAVES


def _sifted(rule: int, start: int, seed: int) -> Bred | None:
    """At the best of the densities that could give any births."""
    if not family.has_high_counts(rule):  # so the older survey has had it
        return None
    densities = [2, 5]
    if family.space(rule) == family.LARGER:
        reach, least_born = larger.numbers(rule)[:2]
        fitting = least_born / (2 * reach + 1) ** 2 + 0.03
        densities = [at for at in range(1, 8) if abs(at / 10 - fitting) < 0.13] or [8]
    ways = [(start, density, range(seed, seed + 1)) for density in densities]
    looks = runs.play_any(STANDARD, rule, ways, _LOOKS)[:, 2:]
    last = Look(*looks[:, -1].T)
    if not np.minimum(last.news, last.space).any():  # most are dead or choked
        return None
    marks = scoring.smooth_worth(shares(looks), start).mean(axis=1)
    best = int(marks.argmax())
    if marks[best] < _LEAST_PARENT:
        return None
    kind = kind_of(rule, start, shares(looks[best]))
    return Bred(float(marks[best]), rule, start, densities[best], kind)


def _random_rule(brood: Brood, lots: Random) -> int:
    reach, states, _ = brood
    if reach == 1:
        born, survive = (
            [count for count, chance in enumerate(chances) if lots.random() < chance]
            for chances in (_BIRTHS, _SURVIVALS)
        )
        rule = family.make(family.SQUARE, states, born, survive)
        return _child_of(_child_of(rule, lots), lots)
    least_born, least = 0.04 + 0.46 * lots.random(), 0.02 + 0.53 * lots.random()
    shares = least_born, least_born + 0.5 * lots.random() ** 1.5, least, least + 0.5 * lots.random()
    return _larger(reach, states, [share * (2 * reach + 1) ** 2 for share in shares])


def _child_of(rule: int, lots: Random) -> int:
    states = family.states(rule)
    if family.space(rule) == family.LARGER:
        reach, *bounds = larger.numbers(rule)
        moved = [bound + (lots.random() - lots.random()) * 1.5 * reach for bound in bounds]
        return _larger(reach, states, moved)
    born, survive = (
        set(isotropic.labels(rule, alive))
        ^ {label for label in _LABELS[3:] if lots.random() < 0.05}
        for alive in (0, 1)
    )
    return isotropic.make(born, survive, states)


def _larger(reach: int, states: int, bounds: list[float]) -> int:
    cells = (2 * reach + 1) ** 2
    least_born, most_born, least, most = (min(max(round(each), 1), cells - 1) for each in bounds)
    born, survive = (least_born, max(least_born, most_born)), (least, max(least, most))
    return larger.make(reach, born, survive, states)
