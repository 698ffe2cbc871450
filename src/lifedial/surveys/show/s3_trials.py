"""Gives a rule that only the S3 plays a pace, and its best seeds on each panel."""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.model.dial import Favourite
from explorer.model.grid import STANDARD, Grid
from explorer.model.options import MIRROR, SNOWFLAKE, SOUP, Options
from explorer.show.dull_runs import LOOK_EVERY
from explorer.tables.show import PANELS
from lifedial.surveys.show import runs, scoring
from lifedial.surveys.show.breeding import Bred, kind_of
from lifedial.surveys.show.kinds import look_byte
from lifedial.surveys.show.looks import Look, Looks, Shares, shares
from lifedial.surveys.show.trials import MOST_RATE_ELSEWHERE, reaches

SEEDS = range(1, 16)  # the table has four bits for each, and two of 0 would mean none

_SECONDS = range(40, 111, 5)
_STAY_WEIGHT = 0.002  # for each second
_NEAR_THE_BEST = 0.95  # or else the best seed plays alone
_SMALL_SECONDS = 24  # most runs on a small panel die young, and these are enough
_LEAST_MARK, _LEAST_SMALL_MARK = 0.33, 0.22
_THIN, _THIN_MIRROR, _GROWING_LOOKS = 0.04, 0.03, 2  # shares of the LEDs alive, after so many looks
_CROWDED, _MOST_CROWDED = 0.72, 0.06  # a share of the LEDs, and of the looks
_BIRTHS_A_SECOND, _LEAST_RATE = 0.32, 5  # of the mean LED


class Trial(NamedTuple):
    """The first three are as an entry of the table has them. The rest are of its best run."""

    rule: int
    bits: int
    look: int
    mark: float
    seconds: float
    traits: list[float]  # near each other in runs that look alike


def best_trials(bred: Bred) -> list[Trial]:
    """From each start that suits it. Another density is as good as more seeds."""
    starts = [SOUP] if bred.start == SOUP else [MIRROR, SNOWFLAKE]
    ways = product(starts, range(max(bred.density - 1, 1), bred.density + 2))
    return list(filter(None, (tried(bred.rule, *way) for way in ways)))


def tried(rule: int, start: int, density: int) -> Trial | None:
    """It ends while it is still at its best."""
    first = _play(STANDARD, rule, start, density, 10)
    early = scoring.lasting(_worth(first, start))
    if early.max() < _LEAST_MARK:
        return None
    seen = shares(first[early.argmax()])
    rate = round(_BIRTHS_A_SECOND / float((seen.alive - seen.green).mean()))
    rate = min(max(rate, _LEAST_RATE), MOST_RATE_ELSEWHERE)
    counts = [seconds * rate // LOOK_EVERY for seconds in _SECONDS]
    looks = _play(STANDARD, rule, start, density, counts[-1])
    worth = _worth(looks, start)
    marks = [scoring.lasting(worth[:, :count]).max() for count in counts]
    count = counts[np.argmax(list(map(appeal, marks, _SECONDS)))]
    played = Favourite(rule, density, Options(start, rate, LOOK_EVERY * count))
    trial = as_played(played, looks[:, :count])
    return trial if trial.mark >= _LEAST_MARK else None


def appeal(mark: float, seconds: float) -> float:
    """The table has room for few entries, so a long run is worth more."""
    return mark + _STAY_WEIGHT * seconds


def as_played(played: Favourite, looks: Looks | None = None) -> Trial:
    rule, density, options = played.rule, played.density, played.options
    if looks is None:
        looks = _play(STANDARD, rule, options.start, density, options.length // LOOK_EVERY)
    marks = scoring.lasting(_worth(looks, options.start))
    seen = Look(*np.mean(shares(looks[marks.argmax()]), axis=1))
    lit = np.maximum(seen.lit, 0.01)
    look = look_byte(kind_of(rule, options.start, seen), lit, seen.green / lit)
    traits = seen.alive, seen.green, seen.glow, seen.bends, seen.smoothness, seen.form, seen.frozen
    seconds = options.length / options.rate
    return Trial(*played.pack(), int(look), float(marks.max()), seconds, list(map(float, traits)))


def is_crowded(trial: Trial) -> bool:
    """Whether its best runs often light most of the panel, which the show must seldom do."""
    played = Favourite.unpack(trial.rule, trial.bits)
    start, count = played.options.start, played.options.length // LOOK_EVERY
    looks = _play(STANDARD, played.rule, start, played.density, count)
    is_best = scoring.lasting(_worth(looks, start)) >= _NEAR_THE_BEST * trial.mark
    return bool((shares(looks[is_best]).cover > _CROWDED).mean() > _MOST_CROWDED)


def seeds_of(played: Favourite) -> list[int]:
    """For each panel, as the table has them: the best two, or the best twice, or none."""
    options, seeds = played.options, []
    for panel in (Grid(*size) for size in PANELS):
        is_small = panel.world_bytes < STANDARD.world_bytes
        length = min(options.length, _SMALL_SECONDS * options.rate) if is_small else options.length
        looks = _play(panel, played.rule, options.start, played.density, length // LOOK_EVERY)
        marks = scoring.lasting(_worth(looks, options.start))
        first, second = np.argsort(-marks, kind="stable")[:2]
        second = second if marks[second] >= _NEAR_THE_BEST * marks[first] else first
        is_unfit = is_small and marks[first] < _LEAST_SMALL_MARK
        seeds.append(0 if is_unfit else SEEDS[first] << 4 | SEEDS[second])
    return seeds


def _play(panel: Grid, rule: int, start: int, density: int, count: int) -> Looks:
    return runs.play_any(panel, rule, [(start, density, SEEDS)], count)


def _worth(looks: Looks, start: int) -> Shares:
    """Nothing, once the run has thinned out, or goes round and round, or the board would end it."""
    seen = shares(looks)
    is_thin = seen.ebb < (_THIN_MIRROR if start in scoring.SYMMETRIC else _THIN)
    is_thin[:, :_GROWING_LOOKS] = False
    is_over = (is_thin | _has_repeated(looks)).cumsum(axis=1) > 0
    return np.asarray(scoring.smooth_worth(seen, start) * (reaches(seen) & ~is_over))


def _has_repeated(looks: Looks) -> NDArray[np.bool_]:
    """By counts that stay the same when the whole picture moves."""
    seen = Look(*np.moveaxis(looks.astype(np.int64), -1, 0))
    signs = np.stack([*seen[:3], seen.space, seen.alive], axis=-1) @ 4096 ** np.arange(5)
    return np.asarray(np.tril(signs[:, :, None] == signs[:, None, :], -1).any(axis=2))
