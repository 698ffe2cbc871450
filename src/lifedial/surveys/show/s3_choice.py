"""The S3's own show: the best of the rules that only it plays, and the most vivid of the M4's."""

import struct
from pathlib import Path
from typing import NamedTuple

import numpy as np

from explorer.model import family, larger
from explorer.model.dial import Favourite
from explorer.model.grid import STANDARD
from explorer.model.options import SHIPS
from explorer.show.dull_runs import LOOK_EVERY
from explorer.tables import show_s3
from explorer.tables.show import ENTRY, SEEDS, start_in
from lifedial.surveys.show import runs, scoring
from lifedial.surveys.show.choice import Choice, appearances_of, in_lanes, summary_of
from lifedial.surveys.show.kinds import Kind
from lifedial.surveys.show.looks import shares
from lifedial.surveys.show.s3_trials import Trial, appeal, is_crowded, seeds_of
from rules import LIFE, WHITES_FAVOURITES, bs

# The most entries of each kind. The scarcest come first, to have the first choice of the rules.
OWN_PLACES = {
    Kind.MIRRORED_WAVES: 30,
    Kind.ISLANDS: 14,
    Kind.INKBLOTS: 130,
    Kind.SCROLLS: 280,
    Kind.WAVES: 110,
    Kind.BUGS: 210,
    Kind.BLOOMS: 80,
    Kind.MIRRORED_SCROLLS: 200,
}
# Beside those, the M4's unmirrored waves and soups look like speckle.
SHARED_PLACES = {
    Kind.FLEETS: 50,
    Kind.MANDALAS: 207,
    Kind.MIRRORED_WAVES: 165,
    Kind.RIPPLES: 3,
}
# The marks cannot tell a fair run from a fine one. So there are more places than there is room for,
# and these are the third of them that looked worst on contact sheets. They are model-labelled.
PASSED_OVER = Path(__file__).with_name("passed_over.txt")

_LEAST_FAMOUS_MARK = 0.2
_LEAST_BIRTH_SHARE = 0.1
_TWIN_PENALTY, _TWINS_APART = 0.02, 0.03  # for each that is taken with traits so near
_TRAIL_PENALTY = 0.004  # for the range times the states, since a long trail is a smear


class Place(NamedTuple):
    rule: int
    look: int
    start: int
    seconds: float
    entry: int | bytes  # its index among the M4's, or all of it


class S3Choice(NamedTuple):
    places: list[Place]
    famous: int  # how many, which come first

    def drive_part(self, table: Choice, first: int) -> bytes:
        """What follows the M4's entries, which end at the offset `first`."""
        size = struct.calcsize(show_s3.COUNTS) + struct.calcsize(show_s3.PLACE) * len(self.places)
        offsets, own = [], []
        for place in self.places:
            if isinstance(place.entry, int):
                offsets.append(
                    first - struct.calcsize(ENTRY) * (len(table.candidates) - place.entry)
                )
            else:
                offsets.append(first + size)
                own.append(place.entry)
                size += len(place.entry)
        counts = struct.pack(show_s3.COUNTS, size, len(self.places), self.famous)
        return b"".join([counts, *(struct.pack(show_s3.PLACE, at) for at in offsets), *own])

    def summary(self) -> str:
        rules, looks, starts, seconds, _ = zip(*self.places)
        is_own = np.array(list(map(family.has_high_counts, rules)))
        return summary_of(np.array(looks), np.array(starts), np.array(seconds), "its own", is_own)


def choose_for_s3(table: Choice, picked: list[Trial], found: list[Trial]) -> S3Choice:
    shared = [
        Place(int(each["rule"]), int(look), int(each["start"]), float(each["seconds"]), index)
        for index, (each, look) in enumerate(
            zip(table.candidates, appearances_of(table.candidates))
        )
    ]
    marks = {place: _vividness(each) for place, each in zip(shared, table.candidates)}
    places = [
        place
        for place in shared[: table.famous]
        if place.rule in (LIFE, *WHITES_FAVOURITES) or marks[place] >= _LEAST_FAMOUS_MARK
    ]
    places += map(_place_of, picked)
    found = [each for each in found if not _is_jumpy(each.rule)]
    for kind, count in OWN_PLACES.items():
        taken = {place.rule for place in places}
        free = [each for each in found if each.look >> 4 == kind and each.rule not in taken]
        places += map(_place_of, _varied(free, count))
    for kind, count in SHARED_PLACES.items():
        own = [place for place in shared[table.famous :] if place.look >> 4 == kind]
        places += sorted(own, key=lambda place: -marks[place])[:count]
    passed_over = set(PASSED_OVER.read_text(encoding="utf-8").split())
    places = [place for place in places if bs(place.rule) not in passed_over]
    first = [place for place in places if place.rule == LIFE]
    rest = [place for place in places if place.rule != LIFE]
    order = in_lanes(*zip(*(place[:3] for place in rest)))
    return S3Choice(first + [rest[at] for at in order], len(first))


def _is_jumpy(rule: int) -> bool:
    """If a few cells in a large square give birth, its fronts leap in straight bars."""
    if family.space(rule) != family.LARGER:
        return False
    reach, least_born = larger.numbers(rule)[:2]
    return least_born < _LEAST_BIRTH_SHARE * (2 * reach + 1) ** 2


def _place_of(trial: Trial) -> Place:
    seeds = seeds_of(Favourite.unpack(trial.rule, trial.bits))
    entry = struct.pack(show_s3.OWN_ENTRY, trial.bits, trial.look, *seeds)
    entry += show_s3.row_of(trial.rule)
    return Place(trial.rule, trial.look, start_in(trial.bits), trial.seconds, entry)


def _varied(trials: list[Trial], count: int) -> list[Trial]:
    """Best first, and each rule once. Rules with the very same mark play the very same runs."""
    trials = list({each.mark: each for each in sorted(trials)}.values())
    traits, taken = np.array([each.traits for each in trials]), list[Trial]()
    marks = np.array([appeal(each.mark, each.seconds) for each in trials])
    marks -= [_TRAIL_PENALTY * _trail_of(each.rule) for each in trials]
    while len(taken) < count and np.isfinite(marks).any():
        best, marks[marks.argmax()] = trials[marks.argmax()], -np.inf
        if is_crowded(best):
            continue
        taken.append(best)
        marks -= _TWIN_PENALTY * (np.linalg.norm(traits - best.traits, axis=1) < _TWINS_APART)
        marks[[each.rule == best.rule for each in trials]] = -np.inf
    return taken


def _trail_of(rule: int) -> int:
    reach = larger.numbers(rule)[0] if family.space(rule) == family.LARGER else 1
    return reach * family.states(rule)


def _vividness(candidate: np.void) -> float:
    """Of the worst of its seeds on the standard panel, with the score that it had before."""
    rule, start, density, _, length = candidate.item()[:5]
    if start == SHIPS:
        return float(candidate["seed_score"]) - 1  # below all the rest, since nothing new happens
    seeds = [seed for seed in range(SEEDS) if candidate["seeds"][0] >> seed & 1] or [0]
    own, count = np.array([rule]), length // LOOK_EVERY
    looks = [runs.play_on(STANDARD, own, start, density, range(at, at + 1), count) for at in seeds]
    marks = scoring.lasting(scoring.vividness(shares(np.array(looks)), start))
    return float(marks.min() * candidate["seed_score"])
