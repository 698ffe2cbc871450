"""Takes luck out: plays a candidate as the board will, on both panels, and keeps its best seeds."""

from typing import NamedTuple

import numpy as np

from explorer.model import family
from explorer.model.grid import STANDARD, Grid
from explorer.model.options import CELL, SHIPS
from explorer.show.dull_runs import LOOK_EVERY
from explorer.tables.show import SEEDS
from lifedial.engines.rule_bits import kinds_of
from lifedial.surveys.show import runs, scoring
from lifedial.surveys.show.looks import shares
from lifedial.surveys.show.trials import MOST_SECONDS, Candidates, reaches

PANELS = STANDARD, runs.TALL

_LEAST_SCORE, _LEAST_PLAIN_SCORE = 0.27, 0.45  # with symmetry, and without
_SCARCE = family.HEXAGONAL, family.TRIANGULAR, family.CUBIC  # grids that are let off the second
_FEWEST_SEEDS, _MOST_SEEDS = 2, 6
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
    is_scarce = np.isin(kinds_of(found["rule"]), _SCARCE)
    is_plain = ~np.isin(found["start"], scoring.SYMMETRIC) & ~is_scarce
    return found[found["score"] >= np.where(is_plain, _LEAST_PLAIN_SCORE, _LEAST_SCORE)]


def with_best_seeds(candidates: Candidates, may_stretch: bool = True) -> Candidates:
    """With their seeds, and the score of the worst of those."""
    candidates = candidates.copy()
    for each in candidates:
        rule, start, _, rate, length = each.item()[:5]
        if start == SHIPS:
            continue
        counts = [int(length * stretch) // LOOK_EVERY for stretch in _STRETCHES]
        longer = [count for count in counts[1:] if LOOK_EVERY * count <= MOST_SECONDS * rate]
        counts = counts[:1] + longer * may_stretch
        panels = PANELS[:1] if family.kind(rule) == family.CUBIC else PANELS
        for count, bests in zip(counts, zip(*(_best_of(each, panel, counts) for panel in panels))):
            seed_score = min(own.mark for own in bests)
            if count == counts[0]:
                enough = _NEAR_THE_BEST * seed_score
            if seed_score >= enough:
                each["length"], each["seed_score"] = LOOK_EVERY * count, seed_score
                each["seconds"] = min(own.seconds for own in bests)
                each["seeds"][: len(bests)] = [own.seeds for own in bests]
    return candidates


def _best_of(candidate: np.void, panel: Grid, counts: list[int]) -> list[_Best]:
    """For each count of looks. A run must be good all through, since its worst is remembered."""
    rule, start, density, rate = candidate.item()[:4]
    seeds = range(1 if start == CELL else SEEDS)
    seen = shares(runs.play_on(panel, np.array([rule]), start, density, seeds, counts[-1])[0])
    # The detector asks for no more news from a larger panel.
    is_shown = reaches(seen._replace(news=seen.news * (panel.height // STANDARD.height)))
    worth = np.where(is_shown, scoring.worth(seen, start) * scoring.stricter_marks(seen, start), 1)
    bests = []
    for count in counts:
        shown, rising = is_shown[:, :count].sum(axis=1), np.sort(worth[:, :count]).cumsum(axis=1)
        rows, few = np.arange(len(seeds)), np.ceil(_WORST_SHARE * shown).astype(np.intp)
        seconds = LOOK_EVERY * shown / rate
        marks = (rising[rows, shown - 1] / shown + rising[rows, few - 1] / few) / 2
        marks *= scoring.ramp(seconds, _BRIEF_SECONDS, _ENOUGH_SECONDS)
        best = np.argsort(-marks, kind="stable")[:_MOST_SEEDS]
        best = best[: max(_FEWEST_SEEDS, (marks >= _NEAR_THE_BEST * marks.max()).sum())]
        bits = (1 << best).sum() if marks.min() < marks.max() else 0
        bests.append(_Best(bits, marks[best[-1]], seconds[best].mean()))
    return bests
