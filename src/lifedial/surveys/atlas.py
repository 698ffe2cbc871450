"""Runs a rule from several starts, and gives it a class, a score and traits at each density.

A *look* at a run is a few whole numbers for what a person would see.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.model.soup import random_world
from lifedial.atlas.findings import (
    CLASS_NAMES,
    DENSITIES,
    DIES,
    FIELDS,
    FREEZES,
    LIVELY,
    NOISE,
    OSCILLATES,
    STARTS,
    TRAIT_STEPS,
    Atlas,
)
from lifedial.engines.compiling import compiled, inner
from lifedial.engines.rule_bits import Rules, matching, polynomial
from lifedial.engines.square import ROWS, Words, advance, copy_rows, new_workspace, rotated, rows_of
from lifedial.surveys.driver import RuleSurvey, Writer, in_batches
from lifedial.surveys.measures import (
    CELLS,
    MOST_SWING,
    bits_set,
    difference,
    form_of,
    gathering_of,
    lit_in,
    quarter_swing,
)
from rules import COUNT as RULE_COUNT

LAG = 12  # after which whatever has period 1, 2, 3, 4, 6 or 12 is back as it was
LEG = 60  # generations from one look to the next
FIRST_LOOK = 120
LAST_LOOK = 960

_LOOKS = (LAST_LOOK - FIRST_LOOK) // LEG + 1
_STRIDE = 4  # generations from one check for a cycle to the next
_MISSES_ALLOWED = 1
_FEWEST_FLIPS = 20
_LEAST_NEWS = 48
_EDGES_PER_NEWS = 13
_LEAST_FORM = 18
_LEAST_GATHERING = 9
_STATIC_GATHERING = 5
_MOST_FLIPS = CELLS * 2 // 3


class AtlasSurvey(RuleSurvey):
    def outcome(self) -> tuple[list[Writer], str]:
        findings = np.zeros((FIELDS, len(DENSITIES), RULE_COUNT), np.uint8)
        for rules, found in self._found:
            findings[..., rules] = np.frombuffer(found, np.uint8).reshape(FIELDS, -1, len(rules))
        atlas = Atlas(findings, self.rule_digits, self.seed)
        return [atlas.save, lambda file: file.write(atlas.drive_table())], _shares(atlas)

    def _plan(self) -> list[Rules]:
        return in_batches(matching(self.rule_digits))

    def _run(self, batch: Rules) -> bytes:
        return survey(batch, self.seed).tobytes()


def _shares(atlas: Atlas) -> str:
    lines = ["density" + "".join(f"{name:>12}" for name in CLASS_NAMES)]
    for density, classes in zip(DENSITIES, atlas.classes[:, atlas.rules]):
        shares = np.bincount(classes, minlength=len(CLASS_NAMES)) / len(classes)
        lines.append(f"{density:7}" + "".join(f"{share:12.2%}" for share in shares))
    return "\n".join(lines)


class AtlasLook(NamedTuple):
    population: int
    edges: int  # sides that a live cell shares with a dead one
    flips: int  # cells that differ from the generation before
    swing: int  # the greatest change in a quarter of the panel's population since then
    news: int  # cells that differ from LAG generations before
    form: int  # how far the live cells make clumps or stripes, in per cent
    gathering: int  # how far the news is gathered in some places and absent from others, likewise


@compiled
def look(world: Words, before: Words, earlier: Words) -> AtlasLook:
    """Measure a world against those 1 and LAG generations before it. Overwrites `earlier`."""
    edges = 0
    for y in range(ROWS):
        earlier[y] ^= world[y]
        edges += bits_set(world[y] ^ rotated(world[y], 1))
        edges += bits_set(world[y] ^ world[(y + 1) % ROWS])
    population, flips, news = lit_in(world), difference(world, before), lit_in(earlier)
    form, gathering = form_of(world, population), gathering_of(earlier, news)
    return AtlasLook(population, edges, flips, quarter_swing(world, before), news, form, gathering)


@inner
def verdict(seen: AtlasLook) -> int:
    """The class of a run that looks like this."""
    if seen.flips == 0:
        return FREEZES if seen.population else DIES
    # A few sparks stand out on a plain panel, and are lost in a maze.
    if seen.news < max(_LEAST_NEWS, seen.edges // _EDGES_PER_NEWS) or seen.flips < _FEWEST_FLIPS:
        return OSCILLATES
    if seen.form < _LEAST_FORM or seen.gathering < _LEAST_GATHERING:
        return NOISE
    if seen.swing > MOST_SWING or seen.flips > _MOST_FLIPS:
        return OSCILLATES
    return LIVELY


@inner
def is_static(seen: AtlasLook) -> bool:
    """Whether a third of the panel is new, evenly all over: noise that is all but sure to last."""
    return seen.news > CELLS // 3 and seen.gathering < _STATIC_GATHERING


@inner
def interest(seen: AtlasLook) -> int:
    """From 0 to 100: bold shapes, with plenty going on in some places and calm in others."""
    if verdict(seen) != LIVELY:
        return 0
    calm = CELLS // 2 - seen.flips
    motion = max(min(seen.flips + 50, calm // 2, 200), 50)
    return 100 * min(seen.form + 20, 70) * min(seen.gathering, 25) * motion // (70 * 25 * 200)


def survey(rules: Rules, seed: int, shortcuts: bool = True) -> NDArray[np.uint8]:
    """Survey from the starts `seed`, `seed + 1`...: an array (fields, densities, rules).

    Without shortcuts, a run that is plain static goes on to the last look as well.
    """
    findings = np.zeros((FIELDS, len(DENSITIES), len(rules)), np.uint8)
    _survey(polynomial(rules), _starts(seed), new_workspace(), shortcuts, findings)
    return findings


@cache
def _starts(seed: int) -> Words:
    seeds = range(seed, seed + STARTS)
    return np.array([[rows_of(random_world(each, d)) for each in seeds] for d in DENSITIES])


@compiled
def _survey(
    polynomials: Words,
    starts: Words,
    workspace: Words,
    shortcuts: bool,
    findings: NDArray[np.uint8],
) -> None:
    kept = np.empty((3, ROWS), np.uint64)
    for index, terms in enumerate(polynomials):
        for density in range(len(starts)):
            found = _judge(workspace, kept, terms, starts[density], shortcuts)
            for field in range(FIELDS):
                findings[field, density, index] = found[field]


@inner
def _judge(
    workspace: Words, kept: Words, terms: Words, starts: Words, shortcuts: bool
) -> tuple[int, ...]:
    """Lively if nearly every start is. Otherwise, the class of the first start that is not."""
    kind = LIVELY
    runs = misses = points = population = flips = form = gathering = 0
    for start in starts:
        copy_rows(start, workspace)
        ending, earned, first = _run(workspace, kept, terms, shortcuts)
        runs += 1
        points += earned
        population += first.population
        flips += first.flips
        form += first.form
        gathering += max(first.gathering, 0)
        if ending != LIVELY:
            misses += 1
            kind = ending if misses == 1 else kind
            if misses > _MISSES_ALLOWED or (shortcuts and runs == 1 and is_static(first)):
                break
    else:
        kind = LIVELY
    return (
        kind,
        -(-points // (STARTS * _LOOKS)),
        _step(population, runs * CELLS),
        # Few flips are far commoner than many, so they get finer steps.
        _step(int(np.sqrt(flips * runs * CELLS)), runs * CELLS),
        _step(form, runs * 100),
        _step(gathering, runs * 50),
    )


@inner
def _run(
    workspace: Words, kept: Words, terms: Words, shortcuts: bool
) -> tuple[int, int, AtlasLook]:
    """One run's class, the sum of its interest over all looks, and the first look.

    A run is lively if the first look is. Any other has the class of its last look that is not.
    """
    _leg(workspace, kept, terms)
    cycling = _leg(workspace, kept, terms)
    seen = first = look(workspace, kept[0], kept[1])
    kind, points = verdict(first), 0
    for generation in range(FIRST_LOOK, LAST_LOOK + 1, LEG):
        if cycling:
            if generation == FIRST_LOOK or kind != LIVELY:
                kind = min(verdict(seen), OSCILLATES)
            break
        points += interest(seen)
        if kind != LIVELY and verdict(seen) != LIVELY:
            kind = verdict(seen)
        if generation == LAST_LOOK or (shortcuts and is_static(seen)):
            break
        cycling = _leg(workspace, kept, terms)
        seen = look(workspace, kept[0], kept[1])
    return kind, points, first


@inner
def _leg(workspace: Words, kept: Words, terms: Words) -> bool:
    """Advance to the next look, keeping the two worlds that it needs. True if caught in a cycle."""
    before, earlier, outset = kept[0], kept[1], kept[2]
    copy_rows(workspace, outset)
    cycling = False
    for _ in range((LEG - LAG) // _STRIDE):
        advance(workspace, terms, _STRIDE)
        cycling = _equal(workspace, outset)
        if cycling:
            break
    copy_rows(workspace, earlier)
    advance(workspace, terms, LAG - 1)
    copy_rows(workspace, before)
    advance(workspace, terms, 1)
    return cycling


@inner
def _step(part: int, whole: int) -> int:
    return min((2 * TRAIT_STEPS * part + whole) // (2 * whole), TRAIT_STEPS)


@inner
def _equal(one: Words, other: Words) -> bool:
    unlike = np.uint64(0)
    for y in range(ROWS):
        unlike |= one[y] ^ other[y]
    return not unlike
