"""Takes luck out: plays a candidate as the board will, on each panel, and keeps its best seeds."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import rules
from explorer.model import family
from explorer.model.grid import STANDARD, Grid
from explorer.model.options import CELL, SHIPS, SOUP
from explorer.show.dull_runs import LOOK_EVERY
from explorer.tables.show import PANELS, SEEDS, UNFIT
from lifedial.engines.rule_bits import Flags, kinds_of, states_in
from lifedial.surveys.show import runs, scoring
from lifedial.surveys.show.fleets import fullness
from lifedial.surveys.show.looks import Look, Shares, shares
from lifedial.surveys.show.trials import MOST_SECONDS, Candidates, reaches

Worth = Callable[[Look, int], Shares]  # given the start

_LARGE, _SMALL = ([Grid(*size) for size in sizes] for sizes in (PANELS[:2], PANELS[2:]))

_LEAST_SCORE, _LEAST_PLAIN_SCORE = 0.27, 0.33
_FADING_HANDICAP = 0.15  # since there are so many
_SCARCE = family.HEXAGONAL, family.TRIANGULAR, family.CUBIC  # grids that need only the first
_LEAST_SMALL_MARK = 0.35
_THIN_FLEET, _FULL_FLEET = 0.05, 0.2  # shares of the cells
_MOST_SEEDS = 6
_NEAR_THE_BEST = 0.93
_STRETCHES = (1, 1.5, 2)  # a good seed may outlast the length that suits them all
_BRIEF_SECONDS, _ENOUGH_SECONDS = 12, 28
_WORST_SHARE = 0.25  # of the looks, which count as much as all of them


class _Best(NamedTuple):
    """The best seeds for one panel and length."""

    seeds: int  # as the table has them
    mark: float  # of the worst of them
    seconds: float


def shortlist(found: Candidates) -> Candidates:
    """Those that are good enough from any seed, since that is what the other panels get."""
    least = np.where(np.isin(found["start"], scoring.SYMMETRIC), _LEAST_SCORE, _LEAST_PLAIN_SCORE)
    least[states_in(found["rule"]) > 2] += _FADING_HANDICAP
    least[np.isin(kinds_of(found["rule"]), _SCARCE)] = _LEAST_SCORE
    return found[found["score"] >= least]


def with_best_seeds(candidates: Candidates, may_stretch: bool = True) -> Candidates:
    """With their seeds, and the score of the worst of those."""
    candidates = candidates.copy()
    for each in candidates:
        rule, start, _, rate, length = each.item()[:5]
        counts = [int(length * stretch) // LOOK_EVERY for stretch in _STRETCHES]
        longer = [count for count in counts[1:] if LOOK_EVERY * count <= MOST_SECONDS * rate]
        counts = counts[:1] + longer * (may_stretch and start != SHIPS)
        panels = _LARGE[:1] if family.kind(rule) == family.CUBIC else _LARGE
        for count, bests in zip(counts, zip(*(_best_of(each, panel, counts) for panel in panels))):
            seed_score = min(own.mark for own in bests)
            if count == counts[0]:
                enough = _NEAR_THE_BEST * seed_score
            if seed_score >= enough:
                each["length"] = length if count == counts[0] else LOOK_EVERY * count
                each["seed_score"] = seed_score
                each["seconds"] = min(own.seconds for own in bests)
                each["seeds"][: len(bests)] = [own.seeds for own in bests]
    return candidates


def reseeded(candidates: Candidates, worth_of: Worth) -> Candidates:
    """With the seeds that are best by another measure, and the score of the worst of those."""
    candidates = candidates.copy()
    for each in candidates:
        start, _, rate, length = each.item()[1:5]
        plays = [_play(each, panel, length // LOOK_EVERY, SEEDS) for panel in _LARGE]
        marks = [scoring.lasting(worth_of(seen, start) * is_shown) for seen, is_shown in plays]
        bests = [_best_by(own, np.full(SEEDS, length / rate), fewest=1) for own in marks]
        each["seed_score"], each["seconds"] = min(own.mark for own in bests), length / rate
        each["seeds"] = [own.seeds for own in bests]
    return candidates


def small_seeds(candidate: np.void) -> list[int]:
    """For each small panel, where most runs die young."""
    if not rules.share_cells(int(candidate["rule"]), 0):  # so the show never plays it there
        return [0] * len(_SMALL)
    counts = [candidate["length"] // LOOK_EVERY]
    bests = [_best_of(candidate, panel, counts, UNFIT.bit_length())[0] for panel in _SMALL]
    return [best.seeds if best.mark >= _LEAST_SMALL_MARK else UNFIT for best in bests]


def _play(candidate: np.void, panel: Grid, count: int, tried: int) -> tuple[Look, Flags]:
    """Each seed's looks, and whether the board would show them."""
    rule, start, density = candidate.item()[:3]
    seeds = range(1 if start == CELL else tried)
    seen = shares(runs.play_on(panel, np.array([rule]), start, density, seeds, count)[0])
    # The detector asks for no more news from a larger panel.
    return seen, reaches(seen._replace(news=seen.news * max(1, panel.height // STANDARD.height)))


def _best_of(candidate: np.void, panel: Grid, counts: list[int], tried: int = SEEDS) -> list[_Best]:
    """For each count of looks. A run must be good all through, since its worst is remembered."""
    rule, start, _, rate, length = candidate.item()[:5]
    if start == SHIPS:
        marks = (fullness(rule, range(tried), panel) - _THIN_FLEET) / (_FULL_FLEET - _THIN_FLEET)
        return [_best_by(marks, np.full(tried, length / rate))]
    seen, is_shown = _play(candidate, panel, counts[-1], tried)
    worth = scoring.strict_worth(seen, start)
    if start == SOUP and rules.is_life_like(rule):
        worth *= scoring.island_marks(seen)
    worth = np.where(is_shown, worth, 1)
    bests = []
    for count in counts:
        shown, rising = is_shown[:, :count].sum(axis=1), np.sort(worth[:, :count]).cumsum(axis=1)
        rows, few = np.arange(len(worth)), np.ceil(_WORST_SHARE * shown).astype(np.intp)
        seconds = LOOK_EVERY * shown / rate
        marks = (rising[rows, shown - 1] / shown + rising[rows, few - 1] / few) / 2
        marks *= scoring.ramp(seconds, _BRIEF_SECONDS, _ENOUGH_SECONDS)
        bests.append(_best_by(marks, seconds))
    return bests


def _best_by(marks: Shares, seconds: Shares, fewest: int = 2) -> _Best:
    best = np.argsort(-marks, kind="stable")[:_MOST_SEEDS]
    best = best[: max(fewest, (marks >= _NEAR_THE_BEST * marks.max()).sum())]
    bits = (1 << best).sum() if marks.min() < marks.max() else 0
    return _Best(bits, min(marks[best[-1]], 1), seconds[best].mean())
