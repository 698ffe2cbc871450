"""The rules that have names, and Brian White's favourites, each at its best start and pace."""

import numpy as np

import rules
from explorer.model import family
from explorer.model.dial import Dial, Favourite
from explorer.model.options import BLOB, CELL, MIRROR, SHIPS, SNOWFLAKE, SOUP
from explorer.notation.dial_text import parse_dial
from explorer.notation.rule_text import parse_rule
from explorer.show.dull_runs import LOOK_EVERY
from lifedial.atlas.findings import DENSITIES
from lifedial.engines.rule_bits import Rules
from lifedial.surveys.show import runs
from lifedial.surveys.show.best_seeds import shortlist, with_best_seeds
from lifedial.surveys.show.s3_trials import Trial, as_played
from lifedial.surveys.show.trials import CANDIDATE, FINAL_RUNS, LOOKS, Candidates, judge, ranked

# Most of these are known for what the measures mark down: filling the panel, thinning out, or being
# brief. So their runs were chosen from contact sheets, and are model-labelled.
PICKED = """\
703 703 150 from mirror for 72 at 3/s
720 720 750 from mirror for 36 at 2/s
016 012 550 from cell for 84 at 3/s
B3/S23 350 from mirror for 96 at 4/s
B3678/S34678 450 from soup for 240 at 6/s
B3/S1234 350 from snowflake for 72 at 3/s
B3/S45678 450 from mirror for 120 at 4/s
B378/S235678 550 from snowflake for 96 at 3/s
B34/S34 550 from snowflake for 96 at 3/s
B34/S456 650 from snowflake for 156 at 3/s
B3578/S24678 950 from snowflake for 252 at 4/s
B357/S1358 250 from mirror for 216 at 4/s
B378/S238 650 from soup for 396 at 5/s
B2/S34H 550 from snowflake for 120 at 3/s
B2/S/C3 250 from mirror for 144 at 5/s
B2/S345/C4 250 from mirror for 336 at 6/s
B234/S2/C5 150 from mirror for 240 at 5/s
B34/S345/C6 550 from soup for 792 at 8/s
B46/S456L 050 from ships for 240 at 8/s
"""

# The gallery's other runs, and the best there is on cubes. They were chosen by eye too, and so have
# a place, but not an early one.
GALLERY = """\
650 130 050 from ships for 400 at 8/s
266 150 050 from ships for 400 at 8/s
353 650 750 from snowflake for 96 at 3/s
363 510 750 from blob for 192 at 4/s
415 310 350 from mirror for 600 at 6/s
B34568/S03457/C8 450 from mirror for 696 at 7/s
B237/S0357/C8 850 from soup for 840 at 8/s
B2467/S035678/C8 150 from mirror for 960 at 9/s
B1234/S014/C6H 550 from cell for 660 at 6/s
B34/S013567P 750 from snowflake for 96 at 3/s
3D4,5/5 050 from ships for 240 at 8/s
"""

# The gallery's runs for an S3, and the best known of its named rules.
PICKED_FOR_S3 = """\
R3,C6,M1,S16..27,B12..36,NM 250 from soup for 732 at 7/s
R2,C6,M1,S9..17,B9..19,NM 350 from mirror for 360 at 9/s
Bosco 750 from blob for 156 at 5/s
"""

_LEAST_SEED_SCORE = 0.72
_WAYS = [(CELL, 5), *((start, at) for start in (SOUP, MIRROR, BLOB, SNOWFLAKE) for at in DENSITIES)]


def famous_rules() -> list[int]:
    others = [parse_rule(line.split()[0]) for line in family.names().splitlines()]
    return sorted({*rules.WHITES_FAVOURITES, *(rule for _, rule in rules.named()), *others})


def picked_for_s3() -> list[Trial]:
    dials = map(parse_dial, PICKED_FOR_S3.splitlines())
    return [as_played(Favourite(dial.rule, dial.density, dial.options)) for dial in dials]


def best_candidate(rule: int, seed: int) -> Candidates:
    """From every start at every density. There is none if even the best is poor."""
    for dial in map(parse_dial, PICKED.splitlines()):
        if dial.rule == rule:
            return _as_picked(dial, seed)
    own, seeds = np.array([rule]), range(seed, seed + FINAL_RUNS)
    tried = [judge(own, *way, runs.play(own, *way, seeds, LOOKS)) for way in _WAYS]
    best = with_best_seeds(ranked(shortlist(np.concatenate(tried))))
    return best[best["seed_score"] >= _LEAST_SEED_SCORE][:1]


def gallery(wheels: Rules, seed: int) -> Candidates:
    """Among the rules with these settings of the wheels."""
    dials = map(parse_dial, GALLERY.splitlines())
    found = [_as_picked(dial, seed) for dial in dials if rules.on_wheels(dial.rule) in wheels]
    return np.concatenate([np.empty(0, CANDIDATE), *found])


def _as_picked(dial: Dial, seed: int) -> Candidates:
    own, seeds = np.array([dial.rule]), range(seed, seed + FINAL_RUNS)
    start, density = dial.options.start, dial.density
    found = np.zeros(1, CANDIDATE)
    found["rule"], found["start"] = dial.rule, start
    if start != SHIPS:  # for the measures that give it its look
        looks = runs.play(own, start, density, seeds, dial.length // LOOK_EVERY)
        found = judge(own, start, density, looks)
    found["rate"], found["length"] = dial.options.rate, dial.length
    found["seconds"] = dial.length / dial.options.rate
    return with_best_seeds(found, may_stretch=False)
